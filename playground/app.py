"""The app: one Streamlit page, and the routes that its player talks to."""

import gc

from starlette.middleware import Middleware
from threadpoolctl import threadpool_limits

from playground.screen.page import page
from playground.server.routes import routes
from playground.server.startup import lifespan
from playground.server.statics import Statics

__all__ = ["MIDDLEWARE", "lifespan", "page", "routes"]

MIDDLEWARE = [Middleware(Statics)]

# BLAS threads spin while they wait, so on a busy machine they can make a solver ten times slower.
threadpool_limits(1)
gc.freeze()  # so that a collection need not walk through all that was imported
