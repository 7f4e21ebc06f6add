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

# A line that begins with "MOVE:", perhaps in a list, a quote, a heading or a table. It captures the rest.
MOVE = re.compile(r'^[ \t>#+|"\d.)-]*(?:final )?MOVE *:(.*\d.*|\s*)$', re.IGNORECASE | re.MULTILINE)
# Such as "No, wait, MOVE: clear 3 4", which may take an earlier move back.
LATE_MOVE = re.compile(r"MOVE: *[a-z]+[^a-z\n]*$", re.MULTILINE)
# Only what follows the model's thinking counts. Some services leave out the opening tag.
THOUGHT_END = re.compile(r"[<\[]/think\w*[>\]]", re.IGNORECASE)
THOUGHT_START = re.compile(r"[<\[]think\w*[>\]]", re.IGNORECASE)
CUT_OFF = ("length", "model_length", "max_tokens")
SERVICE_FAULT = re.compile("error|abort|content_filter|insufficient")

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
    reason = choice.get("finish_reason")
    reply = choice.get("message", {}).get("content") or ""
    if isinstance(reply, list):
        reply = "".join(part["text"] for part in reply if part.get("type") == "text")
    # Some services report an outage with status 200, or send nothing and give no reason.
    if body.get("error") or choice.get("error") or SERVICE_FAULT.search(reason or "") or not (reply or reason):
        raise RuntimeError(body)
    return {"reply": reply, "finish_reason": reason, "usage": body.get("usage")}


def move_in(answer):
    """Returns the move and None, or else None and why there is no move."""
    if answer["finish_reason"] in CUT_OFF:
        return None, "was cut off"
    said = THOUGHT_START.split(THOUGHT_END.split(answer["reply"])[-1])[0]
    said = re.sub(r"[*_`\r]", "", said)
    lines = list(MOVE.finditer(said))
    move = lines[-1][1].strip(' .|"\n') if lines else None
    if not move or LATE_MOVE.search(said, lines[-1].end()):
        return None, "had no last MOVE line"
    return move, None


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
