"""The Solve screen's routes."""

from flask import Blueprint

routes = Blueprint("solve", __name__)
