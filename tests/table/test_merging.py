from hypothesis import given
from hypothesis import strategies as st

from pyrules.table.merging import carry_over, differing

counts = st.integers(0, 9)
items = st.dictionaries(st.sampled_from("abc"), counts).map(
    lambda uses: [{"name": n, "uses": uses[n]} for n in sorted(uses)]
)
sheets = st.fixed_dictionaries({"wounds": counts, "out": st.booleans(), "items": items})


@given(sheets, sheets)
def test_the_stored_difference_is_enough_to_go_back(before, after):
    old, new = differing(before, after)
    back = carry_over(new, old, after, insist=False)
    assert back | {"items": sorted(back["items"], key=lambda item: item["name"])} == before


def test_an_item_is_found_by_name_after_the_list_has_changed():
    before, after = ([{"name": "gun", "shots": shots}] for shots in (0, 2))
    now = [{"name": "rope", "shots": 7}, {"name": "gun", "shots": 3}]
    assert carry_over(after, before, now, insist=False) == [{"name": "rope", "shots": 7}, {"name": "gun", "shots": 1}]


def test_harm_that_has_healed_since_is_not_reverted_below_nothing():
    assert carry_over(5, 0, 2, insist=False) == 0
