// The R script of a Psych-DS zip. The study's plan is written in at the top; the rest takes the
// design from the data, so that it serves outside logs, and a study that is only half collected.
import type { AnalysisPlan } from '../../core/study/analysis-plan.ts';
import { SERIES_COLOURS } from '../charts/colours.ts';
import { FACTOR_PREFIX } from '../tables/factors.ts';

const BUILT_IN = new Set(['condition', 'block', 'visit']);

/** A JSON string is a string in R. */
const quoted = (text: string): string => JSON.stringify(text);
const vector = (texts: readonly string[]): string => `c(${texts.map(quoted).join(', ')})`;
const orNa = (text?: string | null): string => (text ? quoted(text) : 'NA');

function planLines(plan?: AnalysisPlan): string {
  const levels = Object.entries(plan?.levels ?? {}).map(([name, own]) => {
    const column = BUILT_IN.has(name) ? name : FACTOR_PREFIX + name;
    return `\n    ${quoted(column)} = ${vector(own)}`;
  });
  return `primary_outcome <- ${orNa(plan?.primary_outcome)}
primary_block <- ${orNa(plan?.primary_block)}
# The first level is the reference. Any that are not listed follow in the order first met.
level_order <- list(${levels.join(',')})
colours <- ${vector(SERIES_COLOURS)}`;
}

export const analysisScript = (
  plan?: AnalysisPlan,
): string => String.raw`# Mixed models of the test trials, and the main figure. In this folder: Rscript analysis.R
# It needs two packages: install.packages(c("lme4", "lmerTest"))

suppressPackageStartupMessages(library(lmerTest))
suppressMessages(source("load.R"))
options(contrasts = c("contr.sum", "contr.poly"), width = 120)

${planLines(plan)}

# ---- Who and what is counted: as in Hanoi Lab's own summary ----

counted <- subset(participants, !excluded & is.na(exclusion_rule))$session
d <- subset(trials, !practice & session %in% counted)
if (nrow(d) == 0) stop("There is no counted test trial.")
if (any(d$kind == "simulated")) cat("These participants are simulated. None is a real result.\n")

# A planning time that spans a reload or an interruption says nothing about thinking.
trial_of <- function(table) paste(table$session, table$trial)
is_opening <- ave(as.integer(moves$legal), trial_of(moves), FUN = cumsum) - moves$legal == 0
spoilt <- trial_of(moves)[which(is_opening & (moves$interrupted | moves$after_interruption))]
d$planning_s <- ifelse(trial_of(d) %in% spoilt | d$first_move_ms == 0, NA, d$first_move_ms / 1000)
d$passed <- d$problem_verdict == "passed"
d$errors <- d$moves - d$closer_moves
d$problem <- paste(d$start, d$goal, d$pegs)
d$observation <- seq_len(nrow(d))

# ---- The design ----

own_factors <- grep("^factor_", names(d), value = TRUE)
for (name in c("condition", "block", "visit", own_factors)) {
    values <- ifelse(is.na(d[[name]]), "(none)", d[[name]])
    d[[make.names(name)]] <- factor(values, intersect(c(level_order[[name]], values), values))
}
own_factors <- make.names(own_factors)

cells <- function(data, columns) nrow(unique(data[columns]))
is_crossed <- function(data, columns) {
    cells(data, columns) == prod(sapply(columns, cells, data = data))
}

# Factors that cross fully get all their interactions. A factor that only renames or regroups the
# others is left out, and any other is added without interactions.
effects_in <- function(data) {
    varied <- Filter(function(name) cells(data, name) > 1, c("condition", "block", "visit", own_factors))
    # Where the conditions are the cells of a factorial design, its factors replace them.
    between <- Filter(function(name) cells(data, c(name, "condition")) == cells(data, "condition"),
                      intersect(varied, own_factors))
    if (length(between) > 1 && is_crossed(data, between) && cells(data, between) == cells(data, "condition")) {
        varied <- union(between, setdiff(varied, "condition"))
    }
    crossed <- added <- character()
    for (name in varied) {
        x <- model.matrix(reformulate(fixed_terms(crossed, c(added, name))), data)
        if (is_crossed(data, c(crossed, name)) && qr(x)$rank == ncol(x)) crossed <- c(crossed, name)
        else if (qr(x)$rank == ncol(x)) added <- c(added, name)
        else cat("Left out, as it cannot be told apart from the other factors:", name, "\n")
    }
    list(crossed = crossed, added = added, all = c(crossed, added))
}

fixed_terms <- function(crossed, added) c(if (length(crossed) > 0) paste(crossed, collapse = " * "), added)

# An intercept for each participant and each problem, and one for each of their combinations with
# the factors that vary within them. These stand in for random slopes, and converge far more often.
random_terms <- function(data, effects, unit) {
    if (cells(data, unit) < if (unit == "problem") 5 else 2) return(NULL)
    within <- Filter(function(name) cells(data, c(unit, name)) > cells(data, unit), effects$all)
    subsets <- unlist(lapply(seq_along(within), combn, x = within, simplify = FALSE), recursive = FALSE)
    groupings <- lapply(c(list(NULL), subsets), function(names) c(unit, names))
    sizes <- sapply(groupings, cells, data = data)
    sprintf("(1 | %s)", sapply(groupings[sizes < nrow(data)], paste, collapse = ":"))
}

# ---- The measures: a response for the model, and a participant's score for the figure ----

share <- function(label, column) list(
    label = label, response = column, binomial = TRUE, rows = !is.na(d[[column]]), unit = "odds ratio",
    score = function(own) 100 * mean(own[[column]]))
measures <- list(
    passed_rate = share("Problems passed (%)", "passed"),
    solved_rate = share("Solved (%)", "solved"),
    optimal_rate = share("Solved optimally (%)", "optimal"),
    excess_moves = list(
        label = "Excess moves on solved trials", response = "log1p(excess_moves)", binomial = FALSE,
        rows = d$solved, unit = "ratio of 1 + excess", score = function(own) mean(own$excess_moves)),
    planning_time_ms = list(
        label = "Planning time (s)", response = "log(planning_s)", binomial = FALSE, log = TRUE,
        rows = !is.na(d$planning_s), unit = "ratio", score = function(own) exp(mean(log(own$planning_s)))),
    # A trial's errors come in runs, so each trial gets an intercept of its own.
    error_rate = list(
        label = "Error rate (%)", response = "cbind(errors, closer_moves)", binomial = TRUE,
        rows = d$moves > 0, unit = "odds ratio", random = "(1 | observation)",
        score = function(own) 100 * sum(own$errors) / sum(own$moves)))
# Where a problem has several attempts or must be solved optimally, passing replaces solving.
replaced <- if (identical(d$passed, d$solved)) "passed_rate" else c("solved_rate", "optimal_rate")
shown <- union(intersect(primary_outcome, names(measures)), setdiff(names(measures), replaced))

# ---- The models ----

p_text <- function(p) ifelse(p < 0.001, "<.001", sub("^0", "", sprintf("%.3f", p)))

# Type III tests: Wald's for a binomial model, and F with Satterthwaite's df for a linear one.
effect_tests <- function(model) {
    if (!isGLMM(model)) {
        a <- anova(model)
        return(data.frame(effect = rownames(a), F = round(a[["F value"]], 2), df1 = a$NumDF,
                          df2 = round(a$DenDF, 1), p = p_text(a[["Pr(>F)"]])))
    }
    term <- attr(model.matrix(model), "assign")
    labels <- attr(terms(model), "term.labels")
    b <- fixef(model)
    v <- as.matrix(vcov(model))
    chisq <- sapply(seq_along(labels), function(i) sum(b[term == i] * solve(v[term == i, term == i], b[term == i])))
    df <- tabulate(term)
    data.frame(effect = labels, chisq = round(chisq, 2), df, p = p_text(pchisq(chisq, df, lower.tail = FALSE)))
}

# Each pair of levels of the first factor, at each level of the second, with Holm's adjustment there.
pair_tests <- function(model, data, effects, unit) {
    grid <- expand.grid(lapply(data[effects$all], function(values) factor(levels(values), levels(values))))
    x <- model.matrix(reformulate(fixed_terms(effects$crossed, effects$added)), grid)
    compared <- grid[[1]]
    at <- if (length(effects$crossed) > 1) grid[[2]] else factor(rep("all", nrow(grid)))
    do.call(rbind, lapply(levels(at), function(place) {
        mean_of <- function(level) colMeans(x[compared == level & at == place, , drop = FALSE])
        pairs <- combn(levels(compared), 2)
        weights <- t(apply(pairs, 2, function(pair) mean_of(pair[2]) - mean_of(pair[1])))
        estimate <- drop(weights %*% fixef(model))
        se <- sqrt(diag(weights %*% as.matrix(vcov(model)) %*% t(weights)))
        df <- if (isGLMM(model)) Inf else apply(weights, 1, function(row) contest1D(model, row)$df)
        margin <- qt(0.975, df) * se
        table <- data.frame(place, paste(pairs[2, ], "/", pairs[1, ]),
                            sprintf("%.2f [%.2f, %.2f]", exp(estimate), exp(estimate - margin), exp(estimate + margin)),
                            p_text(p.adjust(2 * pt(-abs(estimate / se), df), "holm")))
        setNames(table, c("at", "contrast", paste(unit, "[95% CI]"), "Holm p"))
    }))
}

fit_measure <- function(measure) {
    data <- droplevels(d[measure$rows, ])
    response <- eval(str2lang(measure$response), data)
    if (NROW(unique(response)) < 2) stop("it does not vary")
    if (cells(data, "participant") < 3) stop("fewer than three participants have a score")
    effects <- effects_in(data)
    fixed <- fixed_terms(effects$crossed, effects$added)
    # With nothing to compare, what is left is a problem's length, and change from trial to trial.
    if (length(fixed) == 0) {
        fixed <- Filter(function(name) cells(data, name) > 1, c("optimal_moves", "position"))
        cat("Where problems come in a fixed order or are repeated, an effect of position need not be learning.\n")
    }
    random <- c(random_terms(data, effects, "participant"), random_terms(data, effects, "problem"), measure$random)
    if (length(random) == 0) stop("each participant has only one trial, so no mixed model is needed")
    formula <- reformulate(c(fixed, random), str2lang(measure$response))
    cat(strwrap(deparse1(formula), 118, exdent = 4), sep = "\n")
    model <- suppressMessages(
        if (measure$binomial) glmer(formula, data, binomial, control = glmerControl(optimizer = "bobyqa"))
        else lmer(formula, data))
    if (isSingular(model)) cat("A variance is estimated as zero (a singular fit).\n")
    if (length(effects$all) == 0) {
        print(signif(coef(summary(model)), 3))
        return(model)
    }
    if (measure$binomial) {
        rates <- tapply(if (is.matrix(response)) response[, 1] / rowSums(response) else response, data[effects$crossed], mean)
        if (any(rates %in% c(0, 1))) {
            cat("A cell is at 0% or 100%, where Wald's tests fail, so none is given.\n")
            return(model)
        }
    }
    print(effect_tests(model), row.names = FALSE)
    print(pair_tests(model, data, effects, measure$unit), row.names = FALSE)
    model
}

cat(cells(d, "participant"), "participants,", nrow(d), "test trials.\n")
if (is.na(primary_outcome)) {
    cat("No primary outcome was named, so these models are exploratory.\n")
} else {
    cat("The primary outcome is", primary_outcome, if (!is.na(primary_block)) paste("in", primary_block), "\n")
    if (!primary_outcome %in% shown) cat("It is one score a person, and is tested in Hanoi Lab's summary, not here.\n")
}

# The fits stay in this list: try summary(models[[1]]).
models <- lapply(measures[shown], function(measure) {
    cat("\n==", measure$label, "==\n")
    tryCatch(
        withCallingHandlers(fit_measure(measure), warning = function(w) {
            cat("Warning:", conditionMessage(w), "\n")
            invokeRestart("muffleWarning")
        }),
        error = function(e) cat("Not fitted:", conditionMessage(e), "\n"))
})

# ---- The main figure: every participant as a dot, and means with 95% t intervals ----

draw_figure <- function(measure) {
    data <- d[measure$rows, ]
    across <- c(Filter(function(name) cells(data, name) > 1, c("visit", "block")), "condition")[1]
    groups <- droplevels(data[[across]])
    series <- if (across == "condition") factor(rep(1, nrow(data))) else data$condition
    people <- split(seq_len(nrow(data)), list(data$participant, groups, series), drop = TRUE)
    first <- sapply(people, min)
    score <- sapply(people, function(rows) measure$score(data[rows, ]))
    width <- 0.7 / nlevels(series)
    x <- as.integer(groups[first]) + width * (as.integer(series[first]) - (nlevels(series) + 1) / 2)
    all_conditions <- union(level_order$condition, levels(d$condition))
    colour_of <- function(names) colours[(match(names, all_conditions) - 1) %% length(colours) + 1]
    colour <- if (nlevels(d$condition) > 1) colour_of(data$condition[first]) else rep(colours[1], length(x))
    is_log <- isTRUE(measure$log)

    set.seed(1)
    par(mar = c(3, 4.5, 5, 1), las = 1, bty = "l")
    plot(x + width * runif(length(x), -0.3, 0.1), score, log = if (is_log) "y" else "", pch = 16,
         col = adjustcolor(colour, 0.4), xlim = c(0.5, nlevels(groups) + 0.5), xaxt = "n", xlab = "", ylab = measure$label)
    axis(1, seq_len(nlevels(groups)), sub("^[(]none[)]$", "All participants", levels(groups)))
    for (cell in split(seq_along(x), x)) {
        values <- if (is_log) log(score[cell]) else score[cell]
        margin <- if (length(cell) > 1) qt(0.975, length(cell) - 1) * sd(values) / sqrt(length(cell)) else 0
        y <- (if (is_log) exp else identity)(mean(values) + c(0, -margin, margin))
        centre <- x[cell[1]] + 0.25 * width
        segments(centre, y[2], centre, y[3], col = colour[cell[1]], lwd = 2)
        points(centre, y[1], pch = 23, bg = colour[cell[1]], col = "white", cex = 1.6)
    }
    title(paste0(measure$label, if (any(d$kind == "simulated")) ": SIMULATED"), adj = 0, line = 3.5)
    mtext(sprintf("n = %d. Dots are participants, and diamonds are means with 95%% intervals.",
                  cells(data, "participant")), adj = 0, line = 2.2, cex = 0.8)
    if (nlevels(series) > 1) {
        legend("bottomleft", levels(series), col = colour_of(levels(series)), pch = 16, horiz = TRUE,
               bty = "n", inset = c(0, 1), xpd = TRUE, cex = 0.8, text.width = NA)
    }
}

pdf("figure.pdf", 7, 5)
draw_figure(measures[[shown[1]]])
invisible(dev.off())
cat("\nThe figure is in figure.pdf.\n")
`;
