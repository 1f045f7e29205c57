from grader.engine.demands.order import DEMANDS, demand_class


def test_each_demand_is_listed_under_its_own_key():
    assert [demand_class(key).key for key in DEMANDS] == list(DEMANDS)
