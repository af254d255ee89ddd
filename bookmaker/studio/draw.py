"""The Draw screen's routes."""

from flask import Blueprint

routes = Blueprint("draw", __name__)
