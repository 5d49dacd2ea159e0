"""Uses a client that openapi-python-client has generated from /openapi.json, and nothing else.

scripts/test-openapi runs it: tour.py URL NAME PASSWORD EVENT-FILE YAHTZEE-LOG
"""

import sys
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from gps_api import AuthenticatedClient, Client, models
from gps_api.api.archive import upload_games
from gps_api.api.directory import join_table, open_table
from gps_api.api.duplicate import import_event
from gps_api.api.players import log_in
from gps_api.api.scoreboards import get_scoreboard
from gps_api.api.tables import send_command
from gps_api.types import File

Answer = TypeVar("Answer")


def ok(answer: Answer | models.Error | None) -> Answer:
    if answer is None or isinstance(answer, models.Error):
        sys.exit(f"The service answered {answer}")
    return answer


def upload(path: str) -> File:
    return File(payload=BytesIO(Path(path).read_bytes()))


def main(url: str, name: str, password: str, event: str, log: str) -> None:
    visitor = Client(url)
    login = ok(log_in.sync(client=visitor, body=models.LogInBody(name=name, password=password)))
    client = AuthenticatedClient(url, token=str(login.access_token))

    imported = ok(import_event.sync(client=client, body=upload(event)))
    assert imported.event and imported.event.results, imported
    ladder = ok(get_scoreboard.sync("mp", client=client))
    assert ladder.entries and ladder.entries[0].rank == 1, ladder
    assert ok(upload_games.sync(client=client, body=upload(log))).added == 1

    game = models.OpenTableBody.from_dict({"game": "GAME_BRIDGE"})
    table = str(ok(open_table.sync(client=client, body=game)).id)
    ok(join_table.sync(table, client=client, body=models.JoinTableBody(seat="N")))
    for command in models.SendCommandBody(robot="ALL"), models.SendCommandBody(move="1NT"):
        view = ok(send_command.sync(table, client=client, body=command))
    assert view.calls and view.calls[0] == "1NT", view
    print("A generated client logs in, imports, reads a ladder, uploads games and makes a move.")


if __name__ == "__main__":
    main(*sys.argv[1:])
