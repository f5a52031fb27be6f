"""A sympy tree as a flat list of steps, so that any kind of number can run through it quickly."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp

from boundlab.errors import InputError

Operation = Callable[..., Any]


class Unsupported(InputError):
    """The expression has a function or a symbol that cannot be evaluated."""


class Program:
    """Evaluates ``outputs`` from values of ``inputs``, with each shared subexpression done once.

    ``operation`` gives the function that computes a node from its arguments.
    """

    def __init__(
        self,
        outputs: Sequence[sp.Basic],
        inputs: Sequence[sp.Basic],
        operation: Callable[[sp.Basic], Operation | None],
    ) -> None:
        slots = {node: index for index, node in enumerate(inputs)}
        self.steps: list[tuple[Operation, list[int]]] = []

        def slot(node: sp.Basic) -> int:
            if node not in slots:
                function = operation(node)
                if function is None:
                    raise Unsupported(f"cannot evaluate {node}")
                self.steps.append((function, [slot(argument) for argument in node.args]))
                slots[node] = len(inputs) + len(self.steps) - 1
            return slots[node]

        self.outputs = [slot(output) for output in outputs]

    def __call__(self, *inputs: Any) -> list[Any]:
        values = list(inputs)
        for function, arguments in self.steps:
            values.append(function(*[values[index] for index in arguments]))
        return [values[index] for index in self.outputs]
