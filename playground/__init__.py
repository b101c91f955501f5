"""The Streamlit app and the `linear-playground` command; and `figure`, for notebooks."""

from typing import TYPE_CHECKING

from playground.allocators import configure_allocators

configure_allocators()

if TYPE_CHECKING:
    from playground.exports.figure import figure as figure
else:

    def __getattr__(name: str) -> object:
        """Plotly is imported when `figure` is first asked for, so the command starts quickly."""
        if name != "figure":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from playground.exports.figure import figure

        return figure
