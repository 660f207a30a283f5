package dev.tsubu.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;

/** A server in Docker. It shares the host's network and its directory, so the command is the same as without. */
final class ContainerProcess implements ServerProcess {
    private static final Map<String, String> IMAGES = Map.of("memcached", "memcached:1.6", "redis-server", "redis:7.2");

    private final GenericContainer<?> container;

    ContainerProcess(List<String> command, Path directory) throws IOException {
        String image = IMAGES.get(command.get(0));
        if (image == null || !DockerClientFactory.instance().isDockerAvailable()) {
            throw new IOException(command.get(0) + " is not on the PATH; install it with apt or Homebrew");
        }
        String owner = Files.getAttribute(directory, "unix:uid").toString();
        container = new GenericContainer<>(image);
        container
                .withNetworkMode("host")
                .withFileSystemBind(directory.toString(), directory.toString(), BindMode.READ_WRITE)
                .withWorkingDirectory(directory.toString())
                .withCreateContainerCmdModifier(create -> create.withUser(owner))
                .withCommand(command.toArray(String[]::new))
                .start();
    }

    @Override
    public boolean isAlive() {
        return container.isRunning();
    }

    @Override
    public String output() {
        return container.getLogs();
    }

    @Override
    public void signal(String name) {
        container
                .getDockerClient()
                .killContainerCmd(container.getContainerId())
                .withSignal(name)
                .exec();
    }

    @Override
    public void kill() {
        container.stop();
    }
}
