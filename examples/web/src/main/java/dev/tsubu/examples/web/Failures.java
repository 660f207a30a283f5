package dev.tsubu.examples.web;

import dev.tsubu.ConflictException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UniqueViolationException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Tells clients what went wrong, and whether they may try again. */
@RestControllerAdvice
@Order(Ordered.HIGHEST_PRECEDENCE)
class Failures {
    @ExceptionHandler(UniqueViolationException.class)
    ProblemDetail emailTaken() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "That email already has an account");
    }

    @ExceptionHandler({StoreUnavailableException.class, ConflictException.class})
    ProblemDetail nothingChanged() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.SERVICE_UNAVAILABLE, "Nothing was changed; try again");
    }

    @ExceptionHandler(OutcomeUnknownException.class)
    ProblemDetail outcomeUnknown() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.GATEWAY_TIMEOUT, "The change may or may not have been made");
    }

    @ExceptionHandler
    ProblemDetail badBody(HttpMessageNotReadableException e) {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.BAD_REQUEST,
                e.getMostSpecificCause() instanceof IllegalArgumentException refused
                        ? refused.getMessage()
                        : "The body must be JSON with an email and a password");
    }
}
