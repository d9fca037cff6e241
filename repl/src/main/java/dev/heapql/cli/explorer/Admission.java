package dev.heapql.cli.explorer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Decides whose requests are answered. Any user of the machine, and any web page, can send some.
 */
final class Admission {
  private static final int TOKEN_BYTES = 16;

  /**
   * A tunnel may end at any port. Any other name is a web site's, which was made to resolve here.
   */
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d{1,5})?");

  /** The token is in the path, as a cookie would also go to every other server on this machine. */
  private final String root;

  Admission() {
    byte[] token = new byte[TOKEN_BYTES];
    new SecureRandom().nextBytes(token);
    this.root = "/" + HexFormat.of().formatHex(token) + "/";
  }

  String root() {
    return root;
  }

  /** What a request asks for, or nothing if it may not ask. */
  Optional<Url> admit(HttpExchange request) {
    List<String> hosts = request.getRequestHeaders().getOrDefault("Host", List.of());
    String path = Objects.requireNonNullElse(request.getRequestURI().getRawPath(), "");
    boolean isLocal = hosts.size() == 1 && LOOPBACK_HOST.matcher(hosts.get(0)).matches();
    return isLocal && startsWithRoot(path)
        ? Optional.of(
            Url.parse(path.substring(root.length()), request.getRequestURI().getRawQuery()))
        : Optional.empty();
  }

  /** It takes the same time however much of a guess is right. */
  private boolean startsWithRoot(String path) {
    String start = path.substring(0, Math.min(path.length(), root.length()));
    return MessageDigest.isEqual(start.getBytes(UTF_8), root.getBytes(UTF_8));
  }
}
