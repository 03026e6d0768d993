// Speaks the protocol for `c45`'s `fit` with Weka's J48: a request a line in, an answer a line out.
// It is written for Weka 3.6, as Debian ships it, and takes requests to be valid.
import java.io.*;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.*;
import weka.classifiers.trees.J48;
import weka.classifiers.trees.j48.*;
import weka.core.*;

public class J48Adapter {
  public static void main(String[] args) throws Exception {
    var in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = in.readLine()) != null; )
      if (!line.isBlank()) System.out.println(Json.write(answer(map(new Json(line).read()))));
  }

  static Object answer(Map<String, Object> request) throws Exception {
    var unsupported = Map.of("error", "unsupported");
    if (!"fit".equals(request.get("op")) || !"c45".equals(request.get("method"))) return unsupported;

    // J48's min_gap is fixed at 1e-5, its min_rows is whole, and it needs two classes.
    var params = map(request.getOrDefault("params", Map.of()));
    double minRows = number(params.getOrDefault("min_rows", "2"));
    if (number(params.getOrDefault("min_gap", "0")) != 1e-5 || minRows % 1 != 0) return unsupported;
    if (list(request.get("classes")).size() < 2) return unsupported;

    var j48 = new J48();
    j48.setMinNumObj((int) minRows);
    j48.setUnpruned(Boolean.FALSE.equals(params.get("prune")));
    j48.setConfidenceFactor((float) number(params.getOrDefault("confidence", "1/4")));
    Instances data = header(request);
    for (Object row : list(request.get("rows"))) data.add(instance(list(row), data));
    j48.buildClassifier(data);

    var predictions = new ArrayList<Object>();
    for (Object query : list(request.getOrDefault("queries", List.of()))) {
      Instance asked = instance(list(query), data);
      String label = data.classAttribute().value((int) j48.classifyInstance(asked));
      predictions.add(Map.of("label", label, "probabilities", j48.distributionForInstance(asked)));
    }
    return Map.of("tree", node(field(j48, "m_root"), 0, data), "predictions", predictions);
  }

  static Instances header(Map<String, Object> request) {
    var attributes = new FastVector();
    for (Object each : list(request.get("attributes"))) {
      String name = (String) map(each).get("name");
      Object values = map(each).get("values");
      attributes.addElement(values == null ? new Attribute(name) : nominal(name, values));
    }
    attributes.addElement(nominal("(class)", request.get("classes")));
    var data = new Instances("request", attributes, 0);
    data.setClassIndex(attributes.size() - 1);
    return data;
  }

  static Attribute nominal(String name, Object declared) {
    var values = new FastVector();
    list(declared).forEach(values::addElement);
    return new Attribute(name, values);
  }

  /** A null, an undeclared value and a query's class are left missing. */
  static Instance instance(List<Object> cells, Instances data) {
    var row = new Instance(data.numAttributes());
    row.setDataset(data);
    for (int i = 0; i < cells.size(); i++) {
      if (cells.get(i) == null) continue;
      if (data.attribute(i).isNumeric()) row.setValue(i, number(cells.get(i)));
      else if (data.attribute(i).indexOfValue((String) cells.get(i)) >= 0)
        row.setValue(i, (String) cells.get(i));
    }
    return row;
  }

  /** J48 keeps no stop reasons, so they are left out. An empty leaf has its parent's label. */
  static Object node(Object tree, int parentLabel, Instances data) throws Exception {
    var model = (ClassifierSplitModel) field(tree, "m_localModel");
    Distribution held = model.distribution();
    var counts = new double[data.numClasses()];
    Arrays.setAll(counts, held::perClass);
    int label = held.total() > 0 ? held.maxClass() : parentLabel;
    if ((Boolean) field(tree, "m_isLeaf"))
      return Map.of("counts", counts, "label", data.classAttribute().value(label));

    var children = new ArrayList<Object>();
    for (Object son : (Object[]) field(tree, "m_sons")) children.add(node(son, label, data));
    Attribute tested = data.attribute(((C45Split) model).attIndex());
    var split = new HashMap<>(Map.of("counts", counts, "attribute", tested.name(), "children", children));
    if (tested.isNumeric()) split.put("cuts", new double[] {(Double) field(model, "m_splitPoint")});
    return split;
  }

  /** Weka 3.6 has no getters for a tree's parts. */
  static Object field(Object owner, String name) throws Exception {
    Class<?> type = owner instanceof ClassifierTree ? ClassifierTree.class : owner.getClass();
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  static double number(Object numeral) {
    String[] parts = ((String) numeral).split("/");
    return Double.parseDouble(parts[0]) / (parts.length > 1 ? Double.parseDouble(parts[1]) : 1);
  }

  @SuppressWarnings("unchecked")
  static Map<String, Object> map(Object value) {
    return (Map<String, Object>) value;
  }

  @SuppressWarnings("unchecked")
  static List<Object> list(Object value) {
    return (List<Object>) value;
  }
}

/** Just enough JSON, since Java has none. A number is read as its text. */
class Json {
  final String text;
  int at;

  Json(String text) {
    this.text = text;
  }

  Object read() {
    if (take('"')) return string();
    if (take('[')) {
      var items = new ArrayList<Object>();
      for (; !take(']'); take(',')) items.add(read());
      return items;
    }
    if (take('{')) {
      var fields = new HashMap<Object, Object>();
      for (; !take('}'); take(',')) {
        Object name = read();
        take(':');
        fields.put(name, read());
      }
      return fields;
    }
    int start = at;
    while (",]} ".indexOf(text.charAt(at)) < 0) at++;
    String word = text.substring(start, at);
    return word.equals("null") ? null : word.matches("true|false") ? Boolean.valueOf(word) : word;
  }

  boolean take(char wanted) {
    while (text.charAt(at) == ' ') at++;
    boolean found = text.charAt(at) == wanted;
    if (found) at++;
    return found;
  }

  String string() {
    var read = new StringBuilder();
    for (char c; (c = text.charAt(at++)) != '"'; read.append(c)) {
      if (c != '\\') continue;
      c = text.charAt(at++);
      if (c == 'u') c = (char) Integer.parseInt(text.substring(at, at += 4), 16);
      else if ("bfnrt".indexOf(c) >= 0) c = "\b\f\n\r\t".charAt("bfnrt".indexOf(c));
    }
    return read.toString();
  }

  static String write(Object value) {
    if (value instanceof double[] numbers) return Arrays.toString(numbers);
    var parts = new StringJoiner(",");
    if (value instanceof List<?> items) {
      items.forEach(item -> parts.add(write(item)));
      return "[" + parts + "]";
    }
    if (value instanceof Map<?, ?> fields) {
      fields.forEach((name, item) -> parts.add(write(name) + ":" + write(item)));
      return "{" + parts + "}";
    }
    var quoted = new StringBuilder();
    for (char c : ((String) value).toCharArray()) quoted.append(String.format("\\u%04x", (int) c));
    return "\"" + quoted + "\"";
  }
}
