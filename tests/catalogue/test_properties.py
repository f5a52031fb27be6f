"""Every inequality with a domain or a generator, under Hypothesis."""

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from boundlab import catalogue
from boundlab.criterion import Criterion
from boundlab.instances.measuring import Instance
from boundlab.instances.recheck import exact_values, rational
from boundlab.instances.searches import Search
from boundlab.outputs import approximately, by_name, call
from boundlab.prover.exactly import holds_at
from boundlab.statements import Asymptotic
from boundlab.suite import Suite
from boundlab.testing import instances, points

CLAIMS = catalogue.claims()
CHECKS = Suite.of(catalogue.modules("simulations", [claim.id for claim in CLAIMS])).checks
SEARCHES = [check for check in CHECKS if isinstance(check, Search)]
TRUE_PARTS = {
    part: f"{claim.id} {name}"
    for claim in CLAIMS
    for name, part in claim.parts.items()
    if claim.erratum is None and part.owner == claim.id
}
SYMBOLIC = [
    pytest.param(part, id=name)
    for part, name in TRUE_PARTS.items()
    if not (part.is_measured or part.cites or isinstance(part.statement, Asymptotic))
]
SEARCHED = [
    pytest.param(search, part, id=TRUE_PARTS[part])
    for search in SEARCHES
    for part in search.parts
    if part in TRUE_PARTS
]
BRIEF = settings(max_examples=20, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("part", SYMBOLIC)
def test_a_symbolic_statement_holds_on_its_domain(part):
    statement = part.statement.doit()

    @BRIEF
    @given(points(part))
    def holds(values):
        point = {symbol: values[symbol.name] for symbol in part.symbols}
        assert holds_at(statement, point) is not False

    holds()


@pytest.mark.parametrize(("search", "part"), SEARCHED)
@BRIEF
@given(data=st.data())
def test_a_measured_statement_holds_on_its_instances(search, part, data):
    inputs = data.draw(instances(search.generator))
    instance = Instance.measure(search.function, inputs, Criterion.of(part), margin=0)
    assume(instance)
    assert instance.finding != "outside", instance.values


@pytest.mark.parametrize("search", [s for s in SEARCHES if s.exact], ids=lambda s: s.name)
@settings(BRIEF, max_examples=6)
@given(data=st.data())
def test_a_solver_agrees_with_its_exact_function(search, data):
    inputs = data.draw(instances(search.generator))
    outputs = call(search.function, inputs)
    assume(outputs is not None)
    exact = exact_values(call(search.exact, {name: rational(v) for name, v in inputs.items()}))
    computed = {name: approximately(name, value) for name, value in by_name(outputs).items()}
    shared = exact.keys() & computed.keys()
    assert shared
    for name in shared:
        low, high = computed[name].interval
        assert low <= complex(exact[name].evalf(30)).real <= high, name
