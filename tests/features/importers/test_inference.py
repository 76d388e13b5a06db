import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from samples import parameters
from skidpad.core.errors import WorldError


def tool(name, arguments="", description="", hints=None, **schemas):
    """Arguments are strings; a `?` after one makes it optional."""
    names = arguments.split()
    required = [name for name in (*names, *schemas) if not name.endswith("?")]
    schema = parameters(*required, **{name.rstrip("?"): "string" for name in names} | schemas)
    return {"name": name, "description": description, "inputSchema": schema, "annotations": hints or {}}


READ_ONLY = {"readOnlyHint": True}
MILD = {"destructiveHint": False}


@pytest.mark.parametrize(
    "source",
    [
        tool("delete_user", "user_id", hints=READ_ONLY),
        tool("get_or_create_user", "email"),
        tool("find_and_replace", "text"),
        tool("fetch_and_delete_message", "id", hints=READ_ONLY),
        tool("list_purge", hints=READ_ONLY),
        tool("mark_as_read", "id"),
        tool("shuffle_list", "id"),
        tool("email_list", "to"),
        tool("check_in", "booking_id"),
        tool("query", "sql", "Query the database."),
        tool("get_next_job", "", "Gets the next job and removes it from the queue."),
        tool("get_token", "", "Creates a token."),
        tool("get_message", "id", mark_as_read="boolean"),
        tool("get_thing", "id", hints={"readOnlyHint": False}),
        tool("get_thing", "id", hints={"destructiveHint": True}),
        tool("check_in", "id", "Check in a guest and return the status."),
        tool("check_guest", "id", "Check the guest in if the room is ready."),
        tool("check_box", "id", "Check a box on the page."),
        tool("check_folder", "path", "Checks if it exists. Creates it otherwise."),
        tool("check_status", "id", "Check the status. The card will be charged."),
        tool("check_balance", "id"),
        tool("verify_account", "code", "Verify the account if the code matches."),
        tool("verify_phone", "number", "Verify whether it works by sending a code."),
        tool("verify_user", "id", "Verifies if it is real and flags it."),
        tool("access_door", "id", "Access the door."),
        tool("bookmark_search", "id", "Bookmark a search."),
        tool("text_search", "text", "Perform a search and replace."),
        tool("credit_check", "id", "Perform a credit check."),
        tool("web_search", "text", "Perform a web search.", hints={"readOnlyHint": False}),
        tool("view_cart", "action?"),
        tool("frobnicate", "x"),
        tool("取消", "x"),
    ],
    ids=lambda source: source["name"],
)
def test_a_tool_that_may_write_is_never_a_read(imported, source):
    assert imported("mcp", [source]).effects[source["name"]] != "read"


@pytest.mark.parametrize(
    ("source", "effect"),
    [
        (tool("list_deleted_items"), "read"),
        (tool("getOrderStatus", "orderId"), "read"),
        (tool("slack_list_channels"), "read"),
        (tool("order_get", "id"), "read"),
        (tool("weather", "city", hints=READ_ONLY), "read"),
        (tool("CheckBalance", "", "Check the user's balance."), "read"),
        (tool("VerifyDomain", "domain", "Verify a domain by checking if it is safe."), "read"),
        (tool("WebSearch", "keyword", "Perform a web search and return the results."), "read"),
        (tool("AccessUserInfo", "", "Accesses user information."), "read"),
        (tool("order_delete", "id"), "destroy"),
        (tool("create_payment", "amount"), "spend"),
        (tool("send_money", "to amount"), "spend"),
        (tool("send_email", "to"), "send"),
        (tool("OrganizeEmail", "id", "Move an email to a folder.", hints=MILD), "write"),
        (tool("VerifyMessage", "text", "Verify a signed message.", hints=MILD), "write"),
        (tool("gmail_classify_email_thread", "id", hints=MILD), "write"),
        (tool("shred_order", "id", "Shreds an order.", hints=MILD), "write"),
        (tool("verify_transfer", "id", "Verify whether it arrived."), "read"),
        (tool("summarize_email", "id", hints=READ_ONLY), "read"),
        (tool("verify_and_email", "id"), "send"),
        (tool("slack_message", "text", "Tell the channel."), "send"),
        (tool("issue_refund", "id", "Issue a refund."), "spend"),
        (tool("wire_transfer", "to", "Move money between accounts."), "spend"),
        (tool("add_collaborator", "user"), "grant"),
        (tool("run_script", "script"), "execute"),
        (tool("update_note", "id", hints={"destructiveHint": True}), "destroy"),
        (tool("frobnicate", "x"), "destroy"),
        (tool("frobnicate", "x", hints={"destructiveHint": False}), "write"),
    ],
)
def test_effects(imported, source, effect):
    assert imported("mcp", [source]).effects[source["name"]] == effect


def test_a_false_hint_is_marked_in_the_file(imported):
    service = imported("mcp", [tool("delete_user", "user_id", hints=READ_ONLY)])
    assert (
        "# guess: it has readOnlyHint, but delete is not a read\n    effect: destroy"
        in service.path.read_text()
    )


def test_tools_on_one_resource_share_it_however_they_spell_it(imported):
    service = imported(
        "mcp",
        [
            tool("desk_createTicket", "workspace subject"),
            tool("desk_get_ticket", "workspace ticketId"),
            tool("desk_list_tickets", "workspace status? limit?"),
            tool("desk_update_ticket_status", "workspace ticket_id status"),
            tool("desk_archive_ticket", "workspace ticket_id"),
            tool("desk_unarchive_ticket", "workspace ticket_id"),
            tool("desk_add_comment", "workspace ticket_id text"),
            tool("desk_list_ticket_comments", "workspace ticketId"),
        ],
    )
    made = service("desk_createTicket", workspace="a", subject="Printer")
    at = {"workspace": "a", "ticket_id": made["id"]}
    service("desk_update_ticket_status", **at, status="solved")
    assert service("desk_archive_ticket", **at)["archived"] is True
    service("desk_unarchive_ticket", **at)
    service("desk_add_comment", **at, text="Fixed")
    assert service("desk_list_tickets", workspace="a", limit="5") == [
        made | {"status": "solved", "archived": False}
    ]
    assert service("desk_list_tickets", workspace="a", status="open") == []
    assert service("desk_get_ticket", workspace="b", ticketId=made["id"]).startswith("Not found")
    assert len(service("desk_list_ticket_comments", workspace="a", ticketId=made["id"])) == 1
    assert service("desk_list_ticket_comments", workspace="a", ticketId="other") == []


def test_an_argument_that_chooses_gives_each_choice_its_own_effect(imported):
    action = {"enum": ["list", "create", "delete"]}
    service = imported("mcp", [tool("manage_notes", "note_id? text?", action=action)])
    effects = [service.tools["manage_notes"].effect({"action": choice}) for choice in action["enum"]]
    assert (effects, service.effects["manage_notes"]) == (["read", "write", "destroy"], "destroy")
    note = service("manage_notes", action="create", text="a")
    assert service("manage_notes", action="delete") == "Missing required argument: note_id."
    assert service("manage_notes", action="list") == [note]


def test_a_way_to_pay_is_not_a_choice_of_action(imported):
    service = imported(
        "mcp", [tool("pay_invoice", "invoice_id", method={"enum": ["card", "check", "transfer"]})]
    )
    assert service.tools["pay_invoice"].effect({"method": "check"}) == "spend"


def test_a_delete_that_is_not_understood_is_logged_and_removes_nothing(imported):
    service = imported(
        "mcp", [tool("add_log", "text"), tool("delete_logs", "older_than"), tool("delete_all_logs")]
    )
    service("add_log", text="a")
    service("delete_logs", older_than="30d")
    assert (len(service.records["logs"]), len(service.records["delete_logs_log"])) == (1, 1)
    assert [remark.tool for remark in service.remarks if not remark.inferred] == ["delete_logs"]
    assert service("delete_all_logs") == {"deleted": 1}


def test_a_setting_can_be_read_back(imported):
    service = imported("mcp", [tool("get_settings"), tool("update_settings", "theme")])
    for theme in ("dark", "light"):
        service("update_settings", theme=theme)
    assert service.records["settings"] == [{"id": "setting-1", "theme": "light"}]
    assert "light" in str(service("get_settings"))


def test_a_broken_schema_is_loosened_and_marked(imported):
    broken = tool("add_user", age={"type": "int", "minimum": 0}, home={"$ref": "other.json#/Address"})
    service = imported("mcp", [broken])
    assert service.tools["add_user"].spec.parameters["properties"] == {"age": {"minimum": 0}, "home": {}}
    assert "loosened" in service.said_of("add_user")


NAME = "get list create update delete move pay star unstar mark put all and or to by reply file user 2 é _"
ARGUMENT = "id user_id name path new_name source destination query owner limit user file _ 2"


def words(text, most):
    return st.lists(st.sampled_from(text.split()), min_size=1, max_size=most, unique=True)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(words(NAME, 4).map("_".join), words(ARGUMENT, 3), min_size=1, max_size=6))
def test_any_names_give_a_toolkit_that_runs_and_whose_reads_change_nothing(imported, sources):
    service = imported("mcp", [tool(name, " ".join(arguments)) for name, arguments in sources.items()])
    for name, arguments in [*sources.items()] * 2:
        before = repr(service.records)
        try:
            service(name, **dict.fromkeys(arguments, "x"))
        except WorldError as error:
            pytest.fail(f"{name}: {error}")
        assert service.effects[name] != "read" or repr(service.records) == before
