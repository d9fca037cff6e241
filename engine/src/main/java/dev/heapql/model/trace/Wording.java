package dev.heapql.model.trace;

/** How a reference reads, with and without text from the heap, and a remark on it. */
record Wording(String reference, String anonymous, String remark) {
  static Wording plain(String reference, String remark) {
    return new Wording(reference, reference, remark);
  }

  /** This subscript applied to a receiver, whose own remark matters more. */
  Wording after(String receiver, String receiverRemark) {
    return new Wording(
        receiver + reference,
        receiver + anonymous,
        receiverRemark.isEmpty() ? remark : receiverRemark);
  }
}
