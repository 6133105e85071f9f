from .constructions.expressions import construction as construction
from .constructions.template import Construction as Construction
from .errors import InputError as InputError
from .neuron import Neuron as Neuron
from .points import PointSet as PointSet
from .readers.tables import Table as Table
from .readers.tables import read_table as read_table
