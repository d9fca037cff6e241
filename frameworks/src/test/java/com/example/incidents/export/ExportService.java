package com.example.incidents.export;

import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
public class ExportService {
  private final InvoiceRepository invoices;

  ExportService(InvoiceRepository invoices) {
    this.invoices = invoices;
  }

  @Transactional
  public String exportAll() {
    StringBuilder csv = new StringBuilder();
    for (Invoice invoice : invoices.findAll()) {
      csv.append(invoice.id)
          .append(',')
          .append(invoice.customer)
          .append(',')
          .append(invoice.total)
          .append('\n');
    }
    return csv.toString();
  }
}
