"""The layers of the input-space plot."""

from mexhat_gui.core.model_family import LayerSpec

PROJECTION_LAYER = LayerSpec("projection", "Projection instead of the weight matrix")
INPUT_SPACE_LAYERS = (
    LayerSpec("territories", "Territories", is_default=True),
    LayerSpec("trails", "Trails", is_default=True),
    LayerSpec("scores", "Wins and scores", is_default=True),
    PROJECTION_LAYER,
)
