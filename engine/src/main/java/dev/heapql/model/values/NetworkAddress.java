package dev.heapql.model.values;

import dev.heapql.hprof.BasicType;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * An {@code InetAddress}, or with a port an {@code InetSocketAddress}. Unlike those, it never asks
 * a name server.
 *
 * @param host the name that it was given, or empty
 * @param hex the 4 or 16 bytes of the address; empty if the host is unresolved
 * @param scope as in {@code %eth0}, or empty
 */
public record NetworkAddress(String host, String hex, String scope, int port) {
  private static final int NO_PORT = -1;
  private static final int IPV4_DIGITS = 8;
  private static final int IPV6_DIGITS = 32;
  private static final int HIGHEST_PORT = 0xFFFF;

  static NetworkAddress ofIp(Instance address) {
    // Before Java 7 and Android 7, the fields are the address's own.
    Instance holder = address.has("holder") ? address.object("holder") : address;
    Instance holder6 = address.has("holder6") ? address.object("holder6") : address;
    String hex =
        holder6.has("ipaddress")
            ? HexFormat.of().formatHex(holder6.array("ipaddress", BasicType.BYTE).array())
            : HexFormat.of().toHexDigits(holder.integer("address"));
    if (hex.length() != IPV4_DIGITS && hex.length() != IPV6_DIGITS) {
      throw UnreadableValue.misfit();
    }
    String host = Objects.requireNonNullElse(holder.stringOrNull("hostName"), "");
    return new NetworkAddress(host, hex, scopeOf(holder6), NO_PORT);
  }

  static NetworkAddress ofSocket(Instance socket) {
    Instance holder = socket.has("holder") ? socket.object("holder") : socket;
    Instance address = holder.objectOrNull("addr");
    return (address == null ? unresolved(holder.string("hostname")) : ofIp(address))
        .withPort(holder.integer("port"));
  }

  /**
   * Reads {@code 10.0.0.1}, {@code ::1}, or what {@link #toString} gives.
   *
   * @throws IllegalArgumentException if it is none of these
   */
  public static NetworkAddress parseIp(String text) {
    String digits = text.substring(text.indexOf('/') + 1).replaceAll("^\\[|]$|%.*", "");
    if (!digits.matches("\\d{1,3}(\\.\\d{1,3}){3}|\\p{XDigit}*:[\\p{XDigit}:.]+")) {
      throw new IllegalArgumentException(text);
    }
    try {
      // In brackets, a text can only be a literal, and so is never looked up as a name.
      String literal = "[" + (digits.contains(":") ? "" : "::ffff:") + digits + "]";
      byte[] bytes = InetAddress.getByName(literal).getAddress();
      return new NetworkAddress("", HexFormat.of().formatHex(bytes), "", NO_PORT);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Reads {@code 10.0.0.1:80}, {@code [::1]:80}, or what {@link #toString} gives. */
  public static NetworkAddress parseSocket(String text) {
    int colon = text.lastIndexOf(':');
    int port = Integer.parseInt(text.substring(colon + 1));
    if (colon < 0 || port < 0 || port > HIGHEST_PORT) {
      throw new IllegalArgumentException(text);
    }
    String address = text.substring(0, colon);
    String host = address.replaceFirst("/<unresolved>$", "");
    return (host.equals(address) ? parseIp(address) : unresolved(host)).withPort(port);
  }

  /** As in Java, names and scopes do not count, unless a name is all there is. */
  public Composite key() {
    String name = hex.isEmpty() ? host.toLowerCase(Locale.ROOT) : "";
    return new Composite(
        port == NO_PORT ? Composite.Kind.IP_ADDRESS : Composite.Kind.SOCKET_ADDRESS,
        List.of((long) hex.length(), hex, name, (long) port),
        new NetworkAddress(name, hex, "", port).toString());
  }

  @Override
  public String toString() {
    String address = hex.isEmpty() ? "<unresolved>" : digits() + scope;
    if (port == NO_PORT) {
      return host + "/" + address;
    }
    return host + "/" + (hex.length() == IPV6_DIGITS ? "[" + address + "]" : address) + ":" + port;
  }

  private String digits() {
    boolean isIpv4 = hex.length() == IPV4_DIGITS;
    int width = isIpv4 ? 2 : 4;
    StringJoiner groups = new StringJoiner(isIpv4 ? "." : ":");
    for (int at = 0; at < hex.length(); at += width) {
      groups.add(Integer.toString(HexFormat.fromHexDigits(hex, at, at + width), isIpv4 ? 10 : 16));
    }
    return groups.toString();
  }

  private static String scopeOf(Instance holder) {
    if (holder.has("scope_ifname") && holder.objectOrNull("scope_ifname") != null) {
      return "%" + holder.object("scope_ifname").string("name");
    }
    return holder.has("scope_id_set") && holder.isTrue("scope_id_set")
        ? "%" + holder.number("scope_id")
        : "";
  }

  private static NetworkAddress unresolved(String host) {
    return new NetworkAddress(host, "", "", NO_PORT);
  }

  private NetworkAddress withPort(int other) {
    return new NetworkAddress(host, hex, scope, other);
  }
}
