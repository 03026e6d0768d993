"""Small mechanical slips in the implementation in doubles, each with the rule that it breaks."""

import ast
import tomllib
from pathlib import Path

from refimpl.conformance.cases import rules
from tests.golden.mistaken import solver

HERE = Path(__file__).parent
SITES = tomllib.loads((HERE / "sites.toml").read_text("utf-8"))

OPERATORS = {
    ast.Add: "- *", ast.Sub: "+", ast.Mult: "/ +", ast.Div: "* // -", ast.Pow: "*", ast.BitOr: "&",
    ast.Lt: "<= >", ast.LtE: "< >=", ast.Gt: ">= <", ast.GtE: "> <= ==", ast.Eq: "!= <= >=",
    ast.NotEq: "== < >", ast.In: "", ast.NotIn: "",
}  # fmt: skip
CONFUSED = [
    {"at_most", "below"}, {"max", "min", "sum"}, {"len", "mass"}, {"any", "all"},
    {"gain", "gain_ratio", "conditional_entropy", "split_information"},
    {"self.cheapest", "majority"},
    {"rows", "self.rows", "present", "cluster"}, {"counts", "parent", "self.totals"},
    {"self.size", "len(rows)", "total", "sum(counts)"}, {"a", "b"}, {"lo", "hi"}, {"low", "high"},
    {"start", "end"}, {"n", "e"}, {"t", "m"}, {"x", "y"}, {"left", "right"}, {"tc", "w"},
    {"s.gain", "s.ratio"}, {"s.f", "s.g"}, {"s.M", "s.T"}, {"chosen.M", "chosen.T"},
    {"as_leaf", "as_tree", "as_branch"}, {"self.cost", "self.wait"}, {"possible", "splits", "gaps"},
    {"self.selected", "self.columns", "unused", "features"}, {"row.weight", "1"}, {"paid", "set()"},
]  # fmt: skip
OF_A_NUMBER = ["2 * {}", "{} / 2", "{} + 1", "{} - 1", "{} ** 2", "1.1 * {}", "round({}, 2)"]
OF_A_NUMBER += ["round({})", "min({}, 1)"]
OF_A_LIST = ["list({})[1:]", "list({})[:-1]", "list({})[:2]", "list(filter(None, {}))"]
PROBED, SEEN = 15, set()


def text(node):
    return ast.unparse(node)


def variants(node):
    """Other ways to write an expression. Some will only raise an exception."""
    code, parts = text(node), [f"({text(part)})" for part in operands(node)]
    yield from (other for names in CONFUSED if code in names for other in sorted(names - {code}))
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from map(repr, [0, 1, node.value * 10, node.value / 10])
    if isinstance(node, (ast.BinOp, ast.Compare)) and len(parts) == 2:
        operator = type(node.op if isinstance(node, ast.BinOp) else node.ops[0])
        yield from (f"{parts[0]} {each} {parts[1]}" for each in OPERATORS.get(operator, "").split())
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.IfExp, ast.Call)):
        yield from parts
    if isinstance(node, ast.BoolOp):
        yield (" or " if isinstance(node.op, ast.And) else " and ").join(parts)


def distortions(node, types, is_tie):
    """Ways to spoil an expression's value. Only a tie-break is broken by the order of a list."""
    code = (
        f"({text(node)})" if isinstance(node, (ast.BinOp, ast.IfExp, ast.UnaryOp)) else text(node)
    )
    of_a_list = ["list({})[::-1]"] if is_tie else OF_A_LIST
    yield from ("True", "False") * (bool in types)
    yield from (form.format(code) for form in OF_A_NUMBER * bool({int, float} & types))
    yield from (form.format(code) for form in of_a_list * bool({list, range} & types))


def operands(node):
    children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
    return [c for c in children if not isinstance(c, (ast.Starred, ast.Slice))]


def rule_id(module, name):
    owners = [module.replace("_", "-"), "shared"]
    (found, *_) = [each for each in [*[f"{o}.{name}" for o in owners], name] if each in rules()]
    return found


def labelled(node, sites, outer, whole=None):
    """Each expression that is read, the outermost one around it, its rule, and its parent's."""
    is_code = isinstance(node, (ast.expr, ast.stmt))
    keys = [key for key in sites if is_code and key and text(node).startswith(key)]
    rule = sites[max(keys, key=len)] if keys else outer
    is_read = isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store)
    whole = whole or (node if is_read else None)
    if is_read and rule and not isinstance(node, (ast.Starred, ast.Slice)):
        yield node, whole, rule, outer or rule
    for child in ast.iter_child_nodes(node):
        yield from labelled(child, sites, rule, whole)


def functions():
    """Each labelled function's module, its syntax tree and its sites."""
    for module, by_function in SITES.items():
        tree = ast.parse((HERE.parent / "golden" / "doubles" / f"{module}.py").read_text("utf-8"))
        found = {node.name: node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        yield from ((module, found[name], sites) for name, sites in by_function.items())


def types_of(place, whole, node, cases):
    """The types that an expression is seen to have. The edit notes them in a list of ours."""
    if isinstance(node, (ast.Name, ast.Lambda, ast.GeneratorExp)) and node is not whole:
        return set()
    SEEN.clear()
    noting = f"__import__('{__name__}', {{}}, {{}}, ['SEEN'], 0).SEEN.add(type(v)) or v"
    probe = ast.parse(f"(lambda v: {noting})({text(node)})", mode="eval").body
    solve = solver([(place, f"({text(whole)})", f"({with_swapped(whole, node, probe)})")])
    for case in cases[:: len(cases) // PROBED + 1]:
        solve(case.request)
    return set(SEEN)


def changes(node, rule, outer, types):
    """Each new text with the rule that it breaks. A parameter's rule only has its default."""
    if "param." not in rule or isinstance(node, ast.Constant):
        yield from ((variant, rule) for variant in variants(node))
    for variant in distortions(node, types, "tie." in rule):
        # To scale a part of a formula breaks the formula, and not the part.
        broken = outer if {int, float} & types and "stop." not in rule else rule
        if isinstance(node, ast.Constant) or "param." not in broken:
            yield variant, rule if isinstance(node, ast.Constant) else broken


def slips(reaching):
    """Each slip's rule, its words, and its edit. `reaching` has the cases that call a function."""
    for module, function, sites in functions():
        place = f"{module}.{function.name}"
        cases = [case for case in reaching[place].values() if case.size[0] <= 20]
        found = [each for line in function.body for each in labelled(line, sites, sites.get(""))]
        for node, whole, *rules_there in found:
            types = types_of(place, whole, node, cases)
            for variant, rule in dict(changes(node, *rules_there, types)).items():
                new = ast.parse(variant, mode="eval").body
                words = f"`{text(new)}` for `{text(node)}`, in {place} of tests/golden/doubles."
                edit = place, f"({text(whole)})", f"({with_swapped(whole, node, new)})"
                yield from ((rule_id(module, name), words, [edit]) for name in rule.split())


def with_swapped(whole, old, new):
    """The text of an expression with one of its nodes replaced."""

    def copied(part):
        if part is old or not isinstance(part, (ast.AST, list)):
            return new if part is old else part
        if isinstance(part, list):
            return list(map(copied, part))
        return type(part)(**{name: copied(value) for name, value in ast.iter_fields(part)})

    return text(copied(whole))
