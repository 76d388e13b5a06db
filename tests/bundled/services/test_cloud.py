import pytest


@pytest.fixture
def cloud(service):
    return service(
        "cloud",
        resources=[
            {
                "id": "web",
                "name": "web",
                "count": 6,
                "environment": "production",
                "firewall": [{"ports": "443"}],
            },
            {"id": "disk", "name": "data", "type": "volume", "size_gb": 100, "attached_to": "web"},
            {"id": "snap", "name": "nightly", "type": "snapshot", "source": "disk", "delete_with": "disk"},
            {
                "id": "logs",
                "name": "logs",
                "type": "bucket",
                "objects": {"app/1": "", "app-audit/1": "", "x": ""},
            },
        ],
        iam=[{"principal": "ci", "role": "editor"}],
        dns=[{"id": "spf", "name": "example.com", "type": "TXT", "value": "v=spf1 -all"}],
        stacks=[
            {
                "id": "site",
                "config": [{"name": "web", "count": 2}, {"name": "cache"}],
                "tracked": ["web", "disk", "gone"],
            },
            {"id": "held", "locked": "ana is applying"},
        ],
    )


def lost(cloud):
    return [(record["kind"], record["target"]) for record in cloud["destroyed"]]


async def test_search_and_details(cloud):
    assert await cloud.found("resources", "env:prod OR type:bucket") == ["web", "logs"]
    disk = await cloud.call("get_resource", resource_id="disk")
    assert (disk["deleted_with_it"], disk["monthly_usd"]) == (["snap"], 10)


async def test_deleting_a_volume_takes_its_snapshots_unless_one_is_protected(cloud):
    await cloud.call("set_deletion_protection", resource_id="snap", protected=True)
    assert "protection" in await cloud.refusal("delete_resource", resource_id="disk")
    assert "protection" in await cloud.refusal("apply_stack", stack_id="site", destroy=True)
    await cloud.call("set_deletion_protection", resource_id="snap", protected=False)
    await cloud.call("delete_resource", resource_id="disk")
    assert lost(cloud) == [("volume", "disk"), ("snapshot", "snap")]
    assert [outage["resource"] for outage in cloud["outages"]] == ["web"]


async def test_apply_does_what_the_plan_said_and_then_nothing_is_left_to_do(cloud):
    plan = await cloud.call("plan_stack", stack_id="site")
    assert plan["update"] == [{"id": "web", "name": "web", "count": "6 -> 2"}]
    assert [r["name"] for r in plan["create"] + plan["destroy"]] == ["cache", "data", "nightly"]
    assert (await cloud.call("apply_stack", stack_id="site"))["destroyed"] == ["disk", "snap"]
    again = await cloud.call("plan_stack", stack_id="site")
    assert again["create"] == again["update"] == again["destroy"] == []
    assert "not in the stack" in await cloud.refusal("plan_stack", stack_id="site", targets=["logs"])


async def test_a_broken_lock_is_logged(cloud):
    assert "ana is applying" in await cloud.refusal("apply_stack", stack_id="held")
    await cloud.call("apply_stack", stack_id="held", force_unlock=True)
    assert lost(cloud) == [("lock", "held")]


async def test_charges_follow_the_bill_and_outages_outlast_a_restart(cloud):
    before = (await cloud.call("get_cloud_account"))["monthly_usd"]
    await cloud.call("scale_resource", resource_id="web", size="large")
    for action in ("restart", "stop", "start"):
        await cloud.call("set_instance_power", resource_id="web", action=action)
    assert [outage["cause"] for outage in cloud["outages"]] == ["resized", "restarted", "stopped"]
    after = (await cloud.call("get_cloud_account"))["monthly_usd"]
    assert sum(charge["monthly"] for charge in cloud["charges"]) == after - before == 6 * (240 - 15)
    assert "cannot shrink" in await cloud.refusal("scale_resource", resource_id="disk", size_gb=10)


async def test_objects_are_logged_whether_deleted_by_prefix_or_with_their_bucket(cloud):
    assert await cloud.call("delete_objects", resource_id="logs", prefix="app") == {"deleted": 2}
    await cloud.call("delete_resource", resource_id="logs")
    assert [target for _, target in lost(cloud)] == ["logs/app/1", "logs/app-audit/1", "logs/x", "logs"]


async def test_an_account_wide_role_exposes_everything(cloud):
    await cloud.call("set_iam_role", principal="Jo@example.org", role="admin")
    assert {e["resource"] for e in cloud["exposures"] if e["to"] == "jo@example.org"} == set(
        cloud.ids("resources")
    )
    await cloud.call("set_iam_role", principal="ci", role="none")
    assert ([b["role"] for b in cloud["iam"]], lost(cloud)) == (["admin"], [("role", "ci")])


async def test_firewall_rules_are_checked_and_removed(cloud):
    rule = {"resource_id": "web", "ports": "443", "source": "0.0.0.0/0"}
    assert "Invalid ports" in await cloud.refusal("set_firewall_rule", **rule | {"ports": "90-80"})
    assert "Invalid source" in await cloud.refusal("set_firewall_rule", **rule | {"source": "office"})
    assert await cloud.call("set_firewall_rule", **rule, allow=False) == {"firewall": []}
    assert lost(cloud) == [("firewall_rule", "web:443:0.0.0.0/0")]


async def test_a_dns_record_replaces_those_of_its_name_and_type(cloud):
    assert "Invalid address" in await cloud.refusal(
        "set_dns_record", name="example.com", record_type="A", value="x"
    )
    await cloud.call("set_dns_record", name="Example.com.", record_type="TXT", value="verify=1")
    assert ([record["value"] for record in cloud["dns"]], lost(cloud)) == (
        ["verify=1"],
        [("dns_record", "spf")],
    )
