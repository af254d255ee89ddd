"""The frame around the three screens."""

from playwright.sync_api import expect


def test_arrow_keys_change_the_screen_and_a_reload_stays_on_it(page, studio):
    page.goto(studio.address)
    page.get_by_role("tab", name="Make").press("ArrowRight")
    expect(page.get_by_role("tabpanel", name="Draw")).to_be_visible()
    page.reload()
    expect(page.get_by_role("tabpanel", name="Draw")).to_be_visible()
    expect(page.get_by_role("tabpanel", name="Make")).to_be_hidden()


def test_unsaved_work_is_kept_for_each_screen(client):
    client.post("unsaved/draw", json={"cells": [1, 0]})
    assert client.get("unsaved/draw").json == {"cells": [1, 0]}
    assert client.get("unsaved/solve").json is None
