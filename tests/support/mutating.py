"""Small slips in a solution: one operator, constant or branch changed."""

import ast

PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.In, ast.NotIn),
    (ast.BitAnd, ast.BitOr),
]
SLIPS = dict(PAIRS) | {new: old for old, new in PAIRS} | {ast.Eq: ast.GtE, ast.NotEq: ast.Gt}


def changes(node):
    """Pairs of a field of the node and another value for it."""
    match node:
        case ast.Constant(value=bool(value)):
            yield "value", not value
        case ast.Constant(value=int(value)):
            yield from (("value", value + step) for step in (-1, 1))
        case ast.Constant(value=float(value)):
            yield "value", value * 1.1
        case ast.Constant(value=str(value)) if 0 < len(value) <= 12:
            yield "value", value + "x"
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                if type(op) in SLIPS:
                    yield "ops", [*ops[:index], SLIPS[type(op)](), *ops[index + 1 :]]
        case ast.If() | ast.IfExp():
            yield from (("test", ast.Constant(value)) for value in (True, False))
        case ast.List(elts=items) | ast.Tuple(elts=items, ctx=ast.Load()) if len(items) > 2:
            yield from (("elts", items[:index] + items[index + 1 :]) for index in range(len(items)))
    if isinstance(node, ast.BoolOp):
        yield from (("values", [*node.values[:i], *node.values[i + 1 :]]) for i in range(len(node.values)))
    if type(getattr(node, "op", None)) in SLIPS:
        yield "op", SLIPS[type(node.op)]()


def mutants(solution):
    tree = ast.parse(solution)
    for node in list(ast.walk(tree)):
        for field, change in list(changes(node)):
            original = getattr(node, field)
            setattr(node, field, change)
            yield ast.unparse(tree)
            setattr(node, field, original)
