from hypothesis import HealthCheck, settings
from threadpoolctl import threadpool_limits

import logit_core  # noqa: F401 - loads the BLAS that is limited below

threadpool_limits(1)
settings.register_profile(
    "quick", derandomize=True, max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")
