from cuarenta_site.server.channel_layer import LocalChannelLayer


async def test_a_full_channel_keeps_the_newest_messages_and_other_groups_hear_nothing():
    layer = LocalChannelLayer(capacity=2)
    ours, theirs = await layer.new_channel(), await layer.new_channel()
    await layer.group_add("ours", ours)
    await layer.group_add("theirs", theirs)
    for number in range(5):
        await layer.group_send("ours", {"number": number})
    await layer.group_send("theirs", {"number": 40})
    assert [(await layer.receive(each))["number"] for each in (ours, ours, theirs)] == [3, 4, 40]
