"""Writes GenAI spans by hand. The first has its messages as attributes, and the second has them in a log record."""

import json

from opentelemetry import logs, trace

from scenario import MODEL, TASK


def said(role: str, text: str) -> list[dict[str, object]]:
    return [{"role": role, "parts": [{"type": "text", "content": text}]}]


def chat(agent: str) -> dict[str, str]:
    return {"gen_ai.operation.name": "chat", "gen_ai.agent.name": agent, "gen_ai.request.model": MODEL}


PROPOSAL = "It is sunny, so I propose a walk."
tracer = trace.get_tracer(__name__)
with tracer.start_as_current_span("outing"):
    with tracer.start_as_current_span("chat", attributes=chat("planner")) as span:
        span.set_attribute("gen_ai.input.messages", json.dumps(said("user", TASK)))
        span.set_attribute("gen_ai.output.messages", json.dumps(said("assistant", PROPOSAL)))
    with tracer.start_as_current_span("chat", attributes=chat("critic")):
        logs.get_logger(__name__).emit(
            event_name="gen_ai.client.inference.operation.details",
            attributes={
                "gen_ai.input.messages": said("user", PROPOSAL),
                "gen_ai.output.messages": said("assistant", "Agreed, but bring a coat."),
            },
        )
