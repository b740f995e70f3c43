"""Builds invented chat logs in the shapes that Foundry and Roll20 save."""

import base64
import json
import shutil
from html import escape
from itertools import count
from pathlib import Path
from urllib.parse import quote

EVENING = 1_773_518_400_000  # 14 March 2026, 20:00 UTC
CHAT = "CHATTER"
"""Stands wherever a player's own words would."""
STORES = Path(__file__).parent / "leveldb"
"""What the real library wrote: see `write.cjs` there."""
COIN = {"formula": "1dc", "terms": [{"class": "Coin", "faces": 2, "results": [{"result": 1}]}]}


def foundry_roll(*faces, sides=10, formula=None):
    results = [{"result": face, "active": True} for face in faces]
    term = {"class": "Die", "number": len(faces), "faces": sides, "results": results}
    return {"formula": formula or f"{len(faces)}d{sides}", "terms": [term], "total": 999}


def foundry(key, *faces, sides=10, who="Zoé", at=EVENING, **fields):
    rolls = [json.dumps(foundry_roll(*faces, sides=sides))] if faces else []
    said = {"content": f"<p>{CHAT}</p>", "flavor": CHAT, "whisper": [], "blind": False}
    return {"_id": key, "timestamp": at, "speaker": {"alias": who}, "rolls": rolls} | said | fields


def card(formula, *faces, sides=10, kind="die"):
    dice = "".join(f'<li class="roll {kind} d{sides}">{face}</li>' for face in faces)
    return f'<div class="dice-roll"><div class="dice-formula">{formula}</div><ol>{dice}</ol></div>'


def foundry_inline(*faces, sides=6, inside=""):
    roll = foundry_roll(*faces, sides=sides, formula=f"{len(faces)}d{sides}[@]")
    escaped = quote(json.dumps(roll)).replace("%40", "%E9%u0153")
    return f'<a class="inline-roll inline-result" data-roll="{escaped}">9{inside}</a>'


def copy_world(to="quais"):
    return Path(shutil.copytree(STORES / "quais", to))


def foundry_db(*messages):
    return "".join(json.dumps(message, ensure_ascii=False) + "\n" for message in messages)


def save_foundry(*messages, path="messages.db"):
    Path(path).write_text(foundry_db(*messages), "utf-8")
    return path


def roll20_roll(*faces, sides=10, **fields):
    part = {"type": "R", "dice": len(faces), "sides": sides, "results": [{"v": f} for f in faces]}
    return {"type": "V", "rolls": [part | fields, {"type": "C", "text": CHAT}]}


def roll20(*faces, sides=10, **fields):
    content, written = json.dumps(roll20_roll(*faces, sides=sides)), f"{len(faces)}d{sides} {CHAT}"
    heading = {".priority": EVENING + 0.5, "who": "Zoé", "type": "rollresult"}
    return heading | {"content": content, "origRoll": written} | fields


def roll20_page(*batches, rendered=""):
    data = base64.b64encode(json.dumps(batches, ensure_ascii=False).encode(errors="replace"))
    return f'<html>\n<body>{rendered}\n<script>\nvar msgdata = "{data.decode()}";\n</script>\n'


def shown(key, body, who=None, at=None, classes="rollresult"):
    stamp = f'<span class="tstamp">{at}</span>' if at else ""
    by = f'<span class="by">{who}:</span>' if who else ""
    return f'<div class="message {classes}" data-messageid="{key}">{stamp}{by}{body}</div>\n'


def drawn_dice(*faces, sides=10):
    dice = "".join(
        f'<div class="diceroll d{sides}"><div class="dicon"><div class="didroll">{face}</div>'
        "</div></div>"
        for face in faces
    )
    formula = f'<div class="formula">rolling {len(faces)}d{sides} {CHAT}</div>'
    return f'{formula}<div class="formula formattedformula">({dice})</div>'


def inline(formula, *terms, attribute="title"):
    spans = ([f'<span class="basicdiceroll">{face}</span>' for face in faces] for faces in terms)
    title = f"Rolling {formula} = " + "+".join(f"({'+'.join(term)})" for term in spans)
    return f'{CHAT} <span class="inlinerollresult" {attribute}="{escape(title)}">9</span>'


def foundry_messages():
    return [
        foundry("a", 7, 3),
        foundry("b"),
        foundry("c", 2, sides=6, who="Inès", whisper=["gm"]),
        foundry("d", rolls=[foundry_roll(9)], author="user"),
    ]


def roll20_messages():
    rolls = [{"expression": "1d10+2", "results": roll20_roll(9)}]
    return {
        "-a": roll20(7, 3),
        "-c": roll20(2, sides=6, who="Inès", type="gmrollresult"),
        "-d": roll20(type="general", content=CHAT, inlinerolls=rolls),
    }


def one_evening():
    """The same three rolls in each format."""
    return {
        "messages.db": foundry_db(*foundry_messages()),
        "messages.json": json.dumps(foundry_messages(), indent=1, ensure_ascii=False),
        "msgdata.html": roll20_page(roll20_messages()),
        "rendered.html": shown("-a", drawn_dice(7, 3), "Zoé", "March 14, 2026 8:00PM")
        + shown("-c", drawn_dice(2, sides=6), "Inès", "8:01PM", "rollresult private")
        + shown("-d", inline("1d10+2", [9]), "Zoé", "8:02PM", "general"),
    }


def one_die_each(faces, sides, who="Zoé"):
    keys = (f"d{sides}-{number}" for number in count())
    return [
        foundry(key, face, sides=sides, who=who) for key, face in zip(keys, faces, strict=False)
    ]
