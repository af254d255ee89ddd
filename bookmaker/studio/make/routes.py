"""The Make screen's routes."""

from flask import Blueprint

routes = Blueprint("make", __name__)
