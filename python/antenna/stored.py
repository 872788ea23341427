"""The source of a Strategy class, as an archive keeps it; and the controller that runs such source again."""

from __future__ import annotations

import ast
import functools
import inspect
import runpy
import symtable
import sys
from pathlib import Path
from typing import Any, Callable, Optional

from .controller import Strategy, serve
from .situation import Decision, Situation


def _statements_of(module: Any) -> list[ast.stmt]:
    """A notebook has no file, but the cells that were run."""
    statements = []
    for text in [inspect.getsource(module)] if hasattr(module, "__file__") else getattr(module, "In", []):
        try:
            statements += ast.parse(text).body
        except SyntaxError:
            pass
    return statements


def _names_of(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The globals that it binds, and those that it reads."""
    top = symtable.symtable(ast.unparse(statement), "source", "exec")
    tables, read = [top], set()
    for table in tables:
        tables += table.get_children()
        read |= {each.get_name() for each in table.get_symbols()
                 if each.is_referenced() and (each.is_global() or table is top)}
    return {each.get_name() for each in top.get_symbols() if each.is_assigned() or each.is_imported()}, read


def _literal(value: Any) -> Optional[str]:
    try:
        return repr(value) if ast.literal_eval(repr(value)) == value else None
    except (ValueError, SyntaxError, TypeError):
        return None


def source_of(make: Callable[..., Any]) -> Optional[str]:
    """A script whose make_stored() does what `make` does: the class, and only what that uses of its module.
    Plain values are written as they are now. None if the source cannot be found."""
    origin, arguments = make, []
    if isinstance(make, functools.partial):
        origin = make.func
        arguments = [*map(repr, make.args), *(f"{key}={value!r}" for key, value in make.keywords.items())]
    try:
        module = sys.modules[origin.__module__]
        statements = _statements_of(module)
    except (KeyError, OSError, TypeError):
        return None
    nested = [node for statement in statements for node in ast.walk(statement) if node is not statement and
              isinstance(node, (ast.ClassDef, ast.FunctionDef)) and node.name == origin.__name__]
    statements += nested[-1:] if origin.__name__ != origin.__qualname__ else []
    names = [_names_of(statement) for statement in statements]
    binders = {name: place for place, (bound, _) in enumerate(names) for name in bound}
    if origin.__name__ not in binders:
        return None
    places = {place for place, statement in enumerate(statements) if isinstance(statement, ast.ImportFrom) and
              (statement.module == "__future__" or statement.names[0].name == "*")}
    needed = [origin.__name__]
    values = {"__package__": repr(module.__package__)} if module.__package__ else {}
    for name in needed:
        if name in vars(module) and (literal := _literal(vars(module)[name])):
            values[name] = literal
        elif name in binders:
            places.add(binders[name])
            needed += sorted(names[binders[name]][1] - set(needed))
    lines = [ast.unparse(statements[place]) for place in sorted(places)]
    return "\n\n".join([*(line for line in lines if line.startswith("from __future__")),
                        *(f"{name} = {literal}" for name, literal in values.items()),
                        *(line for line in lines if not line.startswith("from __future__")),
                        f"def make_stored():\n    return {origin.__name__}({', '.join(arguments)})\n"])


def serve_stored(folder: Path) -> None:
    """Decides for each follower with the class that its parameter `stored_class` names."""
    @functools.lru_cache(maxsize=None)
    def load(name: str) -> Any:
        return runpy.run_path(str(folder / f"{name}.py"))["make_stored"]

    class Stored(Strategy):
        own: Optional[Strategy] = None

        def decide(self, me: Situation) -> Decision:
            name = Path(me.parameters.pop("stored_class")).name
            if self.own is None:
                self.own = load(name)()
            return self.own.decide(me)

    serve(Stored)
