package dev.heapql.model.trace;

/** How a reference reads, with and without text from the heap, and a remark on it. */
record ReferenceText(String reference, String anonymous, String remark) {
  static ReferenceText plain(String reference, String remark) {
    return new ReferenceText(reference, reference, remark);
  }

  /** This subscript applied to a receiver, whose own remark matters more. */
  ReferenceText after(String receiver, String receiverRemark) {
    return new ReferenceText(
        receiver + reference,
        receiver + anonymous,
        receiverRemark.isEmpty() ? remark : receiverRemark);
  }
}
