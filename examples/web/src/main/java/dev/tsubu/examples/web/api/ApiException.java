package dev.tsubu.examples.web.api;

import org.springframework.http.HttpStatus;

/** Refuses a request. The client gets {@code {"errors": {"subject": ["problem"]}}}. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final HttpStatus status;
    final String subject;
    final String problem;

    private ApiException(HttpStatus status, String subject, String problem) {
        super(subject + " " + problem);
        this.status = status;
        this.subject = subject;
        this.problem = problem;
    }

    public static ApiException unauthorized(String subject, String problem) {
        return new ApiException(HttpStatus.UNAUTHORIZED, subject, problem);
    }

    public static ApiException forbidden(String subject) {
        return new ApiException(HttpStatus.FORBIDDEN, subject, "forbidden");
    }

    public static ApiException notFound(String subject) {
        return new ApiException(HttpStatus.NOT_FOUND, subject, "not found");
    }

    public static ApiException invalid(String field, String problem) {
        return new ApiException(HttpStatus.UNPROCESSABLE_CONTENT, field, problem);
    }
}
