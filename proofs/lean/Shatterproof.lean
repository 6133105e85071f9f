import Shatterproof.Checker
import Shatterproof.Theorem4
import Shatterproof.Theorem6
import Shatterproof.DecisionList
import Shatterproof.Blocks
import Shatterproof.Steps
import Shatterproof.Maximal
import Shatterproof.Theorem1
