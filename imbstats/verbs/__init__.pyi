from .catalogue import draws as draws
from .catalogue import is_verb as is_verb
from .catalogue import keywords_by_step as keywords_by_step
from .catalogue import reads_results as reads_results
from .catalogue import verbs as verbs
