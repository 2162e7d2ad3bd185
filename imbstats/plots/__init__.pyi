from . import results as results
from . import specs as specs
from .drawing import draw as draw
from .drawing import figure_bytes as figure_bytes
from .look import Look as Look
from .specs import Spec as Spec
