from .pickling import dumps as dumps
from .problem import Problem as Problem
from .problem import from_sympy as from_sympy
from .reading import canonical_name as canonical_name
from .reading import parse as parse
from .reading import parse_expression as parse_expression
