package dev.tsubu.examples.web.users;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/**
 * Gives a controller's {@link User} parameter the user who is logged in, and its {@link Token} parameter their token.
 * A request with no token is refused, unless the parameter is {@code @Nullable}.
 */
@Component
class Authentication implements HandlerMethodArgumentResolver, WebMvcConfigurer {
    private final Users users;

    Authentication(Users users) {
        this.users = users;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == User.class || parameter.getParameterType() == Token.class;
    }

    @Override
    public @Nullable Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null && parameter.isOptional()) {
            return null;
        }
        Token token = Token.in(header);
        return parameter.getParameterType() == Token.class ? token : users.authenticate(token);
    }
}
