# The platformer's server. From the root of the repository, after mvn package:
#   docker build -f sample-game/deploy/Dockerfile -t mecs-platformer sample-game/target
# The base must have glibc, which QUIC's native library needs.
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

COPY sample-game.jar /app/sample-game.jar
RUN mkdir /saves && chown 1000:1000 /saves
USER 1000:1000
EXPOSE 7777/udp

# No shell stands before Java, so that SIGTERM reaches it and the rooms are saved.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-jar", "/app/sample-game.jar", "server", "--bind", "0.0.0.0"]
CMD ["--saves", "/saves"]
