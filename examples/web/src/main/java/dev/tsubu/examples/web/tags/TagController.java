package dev.tsubu.examples.web.tags;

import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class TagController {
    private final Tags tags;

    TagController(Tags tags) {
        this.tags = tags;
    }

    @GetMapping("/api/tags")
    Map<String, List<String>> list() {
        return Map.of("tags", tags.mostUsed());
    }
}
