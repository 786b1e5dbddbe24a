# Times glmnet's path on each fold, with its held-out predictions, and writes the coefficients.
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])
l1_share <- as.numeric(arguments[2])
X <- as.matrix(read.csv("X.csv", header = FALSE))
y <- factor(scan("y.csv", quiet = TRUE))
fold_of <- scan("folds.csv", quiet = TRUE)
alphas <- scan("alphas.csv", quiet = TRUE)
family <- if (nlevels(y) > 2) "multinomial" else "binomial"

cross_validate <- function() lapply(sort(unique(fold_of)), function(fold) {
  held <- fold_of == fold
  fit <- glmnet(X[!held, ], y[!held], family, alpha = l1_share, lambda = alphas, standardize = FALSE, maxit = 1e7)
  predict(fit, X[held, ], type = "response")
  fit
})

times <- c()
while (length(times) < 5 && sum(times) < 2) times <- c(times, system.time(fits <- cross_validate())[["elapsed"]])
cat(min(times))
paths <- lapply(fits, function(fit) {
  by_score <- if (family == "binomial") list(coef(fit)) else coef(fit)
  do.call(rbind, lapply(by_score, as.matrix))
})
writeBin(unlist(paths), "paths.bin")
