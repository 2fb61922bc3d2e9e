"""The layers that the activation plots of several families have."""

from mexhat_gui.core.model_family import LayerSpec

KERNEL_LAYER = LayerSpec("kernel", "Kernel", is_default=True)
HISTORY_LAYER = LayerSpec("history", "History", is_default=True)
