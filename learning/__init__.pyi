from .estimator import ReadKClassifier as ReadKClassifier
from .learner import Learned as Learned
from .learner import learn as learn
from .prediction import Prediction as Prediction
from .prediction import predict as predict
from .predictors import Predictor as Predictor
from .predictors import load_model as load_model
