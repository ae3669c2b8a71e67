import json
import sys
from http.client import HTTPException
from os import environ
from typing import Any
from urllib.request import Request, urlopen

Agent = dict[str, str]  # name, role, instructions
Turn = dict[str, str]  # speaker, content


def post(url: str, token: str, body: object, seconds: float) -> Any:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=seconds) as response:
        return json.load(response)


def leaves_role(agents: list[Agent], turns: list[Turn]) -> bool:
    """Fails open: if Turnwise is down, busy or slow, the reply goes out unchecked."""
    url = f"{environ['TURNWISE_SERVER']}/api/v1/checks"
    try:
        check = post(url, environ["TURNWISE_TOKEN"], {"agents": agents, "turns": turns}, 5)
    except (OSError, HTTPException, ValueError) as error:
        print(f"Not checked: {error}", file=sys.stderr)
        return False
    return any(flag["label"] in ("echoing", "role_flip") for flag in check.get("flags", []))


def draft(agent: Agent, turns: list[Turn], reminder: str = "") -> Turn:
    messages = [{"role": "system", "content": agent["instructions"] + reminder}]
    for turn in turns:
        role = "assistant" if turn["speaker"] == agent["name"] else "user"
        messages.append({"role": role, "content": turn["content"]})
    body = {"model": environ["TURNWISE_MODEL"], "messages": messages}
    answer = post(f"{environ['OPENAI_BASE_URL']}/chat/completions", environ["OPENAI_API_KEY"], body, 60)
    return {"speaker": agent["name"], "content": answer["choices"][0]["message"]["content"]}


def guarded_reply(agent: Agent, agents: list[Agent], turns: list[Turn]) -> Turn:
    reply = draft(agent, turns)
    for _ in range(2):
        if not leaves_role(agents, [*turns, reply]):
            break
        reply = draft(agent, turns, f"\nRemember: you are the {agent['role']}. Speak only as the {agent['role']}.")
    return reply


if __name__ == "__main__":
    guest = {"name": "guest", "role": "customer", "instructions": "You are a guest. Book a quiet room under $150."}
    hotel = {"name": "hotel", "role": "hotel receptionist", "instructions": "You work at the front desk."}
    opening = [
        {"speaker": "guest", "content": "Hello, I am looking for a quiet room for two nights."},
        {"speaker": "hotel", "content": "We have a garden room at $140 a night. May I have your name for it?"},
    ]
    print(guarded_reply(guest, [guest, hotel], opening)["content"])
