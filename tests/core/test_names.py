import pytest

from skidpad.core.names import plural, regular_plural, regular_singular, singular, snake, split


@pytest.mark.parametrize("name", ["getPetByID", "get-pet-by-id", "get_pet_by_id", "Get Pet.by id"])
def test_every_spelling_of_a_name_has_the_same_words(name):
    assert split(name) == ("get", "pet", "by", "id")


def test_an_acronym_is_a_word_except_in_a_policy():
    assert split("listAPIKeysByIDs") == ("list", "api", "keys", "by", "ids")
    assert snake("user.APIKey lastUsed") == "user.apikey_last_used"


@pytest.mark.parametrize(
    ("one", "many"),
    [("pet", "pets"), ("entry", "entries"), ("box", "boxes"), ("status", "statuses"), ("person", "people")],
)
def test_singulars_and_plurals_undo_each_other(one, many):
    assert (singular(many), singular(one), plural(one)) == (one, one, many)


def test_the_regular_rule_keeps_the_names_that_stored_runs_have():
    assert [regular_singular(word) for word in ("branches", "boxes", "people")] == [
        "branch",
        "boxe",
        "people",
    ]
    assert (regular_plural("history"), plural("history")) == ("histories", "history")
