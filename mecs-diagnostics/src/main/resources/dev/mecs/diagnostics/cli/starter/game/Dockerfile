# The game's server. After @PACKAGE@:
#   docker build -t @NAME@ .
#   docker run -p 7777:7777/udp -v @NAME@:/data @NAME@
# The base must have glibc, which QUIC's native library needs. Alpine has none.
FROM eclipse-temurin:17-jre

COPY @JAR@ /app/game.jar
RUN mkdir /data && chown 1000:1000 /data
USER 1000:1000

# The server keeps its rooms and its certificate in the folder saves, under this one.
WORKDIR /data
VOLUME /data
EXPOSE 7777/udp

# No shell stands before Java, so SIGTERM from docker stop reaches the server, which then saves its rooms.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-jar", "/app/game.jar", "server"]
CMD ["0.0.0.0", "7777"]
