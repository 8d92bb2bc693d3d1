"""The lessons and the glossary."""

from flask import Blueprint, request

import mjcalc
from mjcalc.web.rendering import render
from mjcalc.web.visit import visit

pages = Blueprint("learning", __name__)


@pages.get("/learn")
def learn() -> str:
    rules = visit().rules
    if topic := request.args.get("topic"):
        return render("lesson.html", lesson=mjcalc.learn(topic, rules=rules))
    return render("contents.html", topics=mjcalc.learn(rules=rules).topics)
