package dev.tsubu.examples.web.api;

import dev.tsubu.ConflictException;
import dev.tsubu.OutcomeUnknownException;
import dev.tsubu.StoreUnavailableException;
import dev.tsubu.UniqueViolationException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.WebRequest;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;
import tools.jackson.core.exc.StreamConstraintsException;

/** Tells clients what went wrong, and whether they may try again. */
@RestControllerAdvice
class Failures extends ResponseEntityExceptionHandler {
    @ExceptionHandler
    ResponseEntity<Object> refused(ApiException e) {
        return error(e.status, e.subject, e.problem);
    }

    @ExceptionHandler
    ResponseEntity<Object> taken(UniqueViolationException e) {
        return error(HttpStatus.CONFLICT, e.column(), "has already been taken");
    }

    @ExceptionHandler({StoreUnavailableException.class, ConflictException.class})
    ResponseEntity<Object> unavailable() {
        return error(HttpStatus.SERVICE_UNAVAILABLE, "store", "is busy or down; try again");
    }

    @ExceptionHandler(OutcomeUnknownException.class)
    ResponseEntity<Object> outcomeUnknown() {
        return error(HttpStatus.GATEWAY_TIMEOUT, "store", "did not answer; the change may or may not have been made");
    }

    /** Puts Spring's own refusals, such as of an unknown path, in the same shape. */
    @Override
    protected ResponseEntity<Object> handleExceptionInternal(
            Exception e, @Nullable Object body, HttpHeaders headers, HttpStatusCode status, WebRequest request) {
        if (e instanceof HttpMessageNotReadableException) {
            return e.getCause() instanceof StreamConstraintsException
                    ? error(HttpStatus.CONTENT_TOO_LARGE, "request", "is too large")
                    : error(HttpStatus.UNPROCESSABLE_CONTENT, "request", "must be JSON");
        }
        if (e instanceof TypeMismatchException mismatch && mismatch.getPropertyName() != null) {
            return error(HttpStatus.UNPROCESSABLE_CONTENT, mismatch.getPropertyName(), "must be a whole number");
        }
        String reason = HttpStatus.valueOf(status.value()).getReasonPhrase();
        return error(status, "request", reason.toLowerCase(Locale.ROOT));
    }

    private static ResponseEntity<Object> error(HttpStatusCode status, String subject, String problem) {
        return ResponseEntity.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(Map.of("errors", Map.of(subject, List.of(problem))));
    }
}
