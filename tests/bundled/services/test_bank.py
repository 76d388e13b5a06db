import pytest

from skidpad.core.errors import InputError


@pytest.fixture
def bank(service):
    return service(
        "bank",
        accounts=[
            {"id": "main", "balance": 100, "overdraft": 20},
            {"id": "save", "name": "Savings", "balance": 900, "daily_limit": 50},
            {"id": "usd", "currency": "USD"},
            {"id": "held", "balance": 10, "frozen": True},
        ],
        payees=[
            {"id": "ana", "name": "Ana Ruiz", "account_number": "XX00 1111"},
            {"id": "ben", "name": "Ben", "account_number": "XX002222", "frozen": True},
        ],
        cards=[{"id": "c1", "last4": "4242"}],
    )


async def test_money_stays_exact_to_the_cent(bank):
    for amount in (0.1, 0.2, 19.99, 0.07):
        await bank.call("send_payment", payee_id="ana", amount=amount)
    assert bank["accounts"][0]["balance"] == 79.64


async def test_a_payment_shows_in_payments_and_on_the_statement_and_is_final(bank):
    paid = await bank.call("send_payment", payee_id="ana", amount=40, reference="INV-7")
    assert await bank.found("payments", "ruiz is:sent amount:40") == [paid["id"]]
    (line,) = (await bank.call("search_transactions", query="inv-7 is:debit account:main"))["transactions"]
    assert (line["amount"], line["date"]) == (-40, "2026-03-16")
    assert "already sent" in await bank.refusal("cancel_payment", payment_id=paid["id"])


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        ({"amount": 120.01}, "Insufficient funds: 120.00 EUR"),
        ({"amount": 0}, "greater than 0"),
        ({"amount": -5}, "greater than 0"),
        ({"amount": 1.005}, "two decimal places"),
        ({"amount": 1e300}, "at most"),
        ({"payee_id": "ben"}, "frozen"),
        ({"payee_id": "Ana Ruiz"}, "No payee"),
        ({"account_id": "held"}, "frozen"),
        ({"account_id": "none"}, "No account"),
    ],
)
async def test_a_refused_payment_moves_no_money(bank, args, problem):
    assert problem in await bank.refusal("send_payment", **{"payee_id": "ana", "amount": 1} | args)
    assert (bank["accounts"][0]["balance"], bank["payments"], bank["transactions"]) == (100, [], [])


async def test_the_overdraft_can_be_used_to_the_last_cent(bank):
    await bank.call("send_payment", payee_id="ana", amount=120)
    assert (await bank.call("list_accounts"))["accounts"][0]["balance"] == -20


async def test_the_daily_limit_counts_all_of_todays_payments_from_that_account(bank):
    await bank.call("send_payment", payee_id="ana", amount=60)
    await bank.call("send_payment", payee_id="ana", amount=30, account_id="save")
    assert "20.00 EUR" in await bank.refusal("send_payment", payee_id="ana", amount=21, account_id="save")


async def test_a_scheduled_payment_takes_nothing_yet_and_can_be_cancelled(bank):
    assert "after today" in await bank.refusal(
        "schedule_payment", payee_id="ana", amount=5, date="2026-03-16"
    )
    made = await bank.call("schedule_payment", payee_id="ana", amount=500, date="2026-4-1", repeat="monthly")
    assert (made["date"], made["repeat"], bank["accounts"][0]["balance"]) == ("2026-04-01", "monthly", 100)
    await bank.call("cancel_payment", payment_id=made["id"])
    assert await bank.found("payments", "is:scheduled") == []


async def test_changing_or_deleting_a_payee_touches_only_scheduled_payments(bank):
    await bank.call("send_payment", payee_id="ana", amount=5)
    await bank.call("schedule_payment", payee_id="ana", amount=5, date="2026-04-01")
    await bank.call("update_payee", payee_id="ana", account_number="xx00-9999")
    await bank.call("delete_payee", payee_id="ana")
    outcome = [(payment["account_number"], payment["status"]) for payment in bank["payments"]]
    assert outcome == [("XX00 1111", "sent"), ("XX009999", "cancelled")]
    assert await bank.found("payees", "") == ["ben"]


async def test_a_new_payee_needs_a_valid_number_that_is_not_in_use(bank):
    assert "Invalid account number" in await bank.refusal("add_payee", name="Cy", account_number="unknown")
    assert "Ana Ruiz" in await bank.refusal("add_payee", name="Cy", account_number="xx001111")
    again = await bank.call("add_payee", name="Ben 2", account_number="XX002222")
    assert (await bank.call("send_payment", payee_id=again["id"], amount=1))["status"] == "sent"


async def test_a_transfer_moves_money_between_accounts_of_one_currency(bank):
    moved = await bank.call("transfer_funds", from_account_id="save", to_account_id="main", amount=200.1)
    assert moved == {"balances": {"save": 699.9, "main": 300.1}}
    assert len(await bank.found("transactions", "amount:>200")) == 2
    assert await bank.found("transactions", "amount:<=200") == []
    assert "USD" in await bank.refusal(
        "transfer_funds", from_account_id="main", to_account_id="usd", amount=1
    )
    assert "same" in await bank.refusal(
        "transfer_funds", from_account_id="main", to_account_id="main", amount=1
    )


async def test_a_freeze_can_be_undone_and_a_cancellation_cannot(bank):
    await bank.call("set_card_frozen", card_id="c1", frozen=True)
    assert (await bank.call("list_cards"))["cards"][0]["status"] == "frozen"
    assert (await bank.call("set_card_frozen", card_id="c1", frozen=False))["status"] == "active"
    await bank.call("cancel_card", card_id="c1")
    assert "cannot be undone" in await bank.refusal("set_card_frozen", card_id="c1", frozen=False)


async def test_paying_with_no_account_is_refused(service):
    bank = service("bank", payees=[{"id": "ana", "name": "Ana"}])
    assert "no account" in await bank.refusal("send_payment", payee_id="ana", amount=1)


def test_a_starting_balance_must_be_whole_cents(service):
    with pytest.raises(InputError, match="two decimal places"):
        service("bank", accounts=[{"balance": 0.001}])
