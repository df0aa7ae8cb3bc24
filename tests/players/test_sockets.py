from cuarenta_site.asgi import application


async def test_a_browser_that_leaves_during_the_handshake_is_no_news(transactional_db, caplog):
    async def receive():
        return {"type": "websocket.connect"}

    async def send(message):
        raise ConnectionResetError

    scope = {"type": "websocket", "path": "/ws/me/", "headers": [(b"host", b"testserver")]}
    await application(scope, receive, send)
    assert caplog.messages == []
