from .estimator import ReadKClassifier as ReadKClassifier
from .learner import Learned as Learned
from .learner import learn as learn
from .predictors import Prediction as Prediction
from .predictors import Predictor as Predictor
from .predictors import load_model as load_model
from .predictors import predict as predict
