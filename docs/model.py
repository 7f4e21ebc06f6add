"""Lets a language model play for `minesweeper simulate --bot`.

Needs the openai package, OPENAI_BASE_URL and, for most services, OPENAI_API_KEY.
"""
import argparse
import json
import os
import re
import sys

import openai

RULES = """You are playing Minesweeper. Clear every cell that has no bomb.
A digit counts the bombs in the 8 cells around it. o is hidden, and M is marked.
Rows and columns are labelled from 0. "mark" puts a mark on or takes it off, and is optional.
Think if you like. End your reply with one line such as "MOVE: clear ROW COL" or "MOVE: mark ROW COL".
That line may name several cells, as in "MOVE: clear 3,4 3,5"."""

# Such as "MOVE: clear 3 4", perhaps in a list, a quote or a heading.
MOVE = re.compile(r"[\s>#+\d.)-]*MOVE\s*:\s*([a-z]+\W*\d.*?)[\s.]*", re.IGNORECASE)
CUT_OFF = ("length", "model_length")
SERVICE_FAULTS = ("error", "abort", "content_filter", "insufficient_system_resource")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("--log", metavar="FILE", help="add a line of JSON for each request")
options = parser.parse_args()
log = open(options.log or os.devnull, "ab", buffering=0)  # One write for each line, so jobs can share it.
client = openai.OpenAI(api_key=os.environ.get("OPENAI_API_KEY") or "none", max_retries=4)


def prompt(view, complaint):
    table = [["", *range(view["cols"])]]
    table += [[at, *row.replace(" ", "0")] for at, row in enumerate(view["playerGrid"])]
    lines = ["".join(f"{field:>4}" for field in fields) for fields in table]
    return "\n".join([*lines, f"The board has {view['bombs']} bombs.", complaint]).rstrip()


def ask(text):
    """Returns the model's reply, why it ended, and the tokens used. Raises if the service is at fault."""
    messages = [{"role": "system", "content": RULES}, {"role": "user", "content": text}]
    response = client.chat.completions.with_raw_response.create(model=options.model, messages=messages)
    body = response.http_response.json()
    choice = (body.get("choices") or [{}])[0]
    # Some services report an error with status 200.
    error = body.get("error") or choice.get("error")
    if error or choice.get("finish_reason") in SERVICE_FAULTS or "message" not in choice:
        raise RuntimeError(error or body)
    reply = choice["message"].get("content") or ""
    if isinstance(reply, list):
        reply = "".join(part["text"] for part in reply if part.get("type") == "text")
    return {"reply": reply, "finish_reason": choice.get("finish_reason"), "usage": body.get("usage")}


def move_in(answer):
    """Returns the move and None, or else None and why there is no move."""
    if answer["finish_reason"] in CUT_OFF:
        return None, "was cut off"
    said = answer["reply"].split("</think>")[-1].split("<think>")[0]
    matches = [MOVE.fullmatch(re.sub(r"[*_`|]", "", line)) for line in said.splitlines()]
    moves = [match[1] for match in matches if match]
    return (moves[-1], None) if moves else (None, "had no MOVE line")


move = problem = None
for line in sys.stdin:
    view = json.loads(line)
    if view["status"] != "playing":
        continue
    complaint = ""
    if "error" in view and problem:
        complaint = f"Your last reply {problem}, so no move was made."
    elif "error" in view:
        complaint = f"Your last move ({move}) was refused: {view['error']['message']}"
    try:
        answer = ask(prompt(view, complaint))
    except Exception as error:
        answer = {"reply": None, "finish_reason": None, "usage": None, "error": str(error)}
    log.write(json.dumps({"game": view["game"], "turn": view["turn"], **answer}).encode() + b"\n")
    if "error" in answer:
        sys.exit(f"The service failed: {answer['error']!r}")  # That fails the game, and --resume plays it again.
    move, problem = move_in(answer)
    print(move or f"no move: the reply {problem}", flush=True)
