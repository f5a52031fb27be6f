from . import html as html
from . import latex as latex
from . import plots as plots
from . import terminal as terminal
from .folder import prepare as prepare
from .publishing import write as write
