package dev.tsubu.it.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tsubu.Mapper;
import dev.tsubu.it.Site;
import dev.tsubu.it.Stores;
import dev.tsubu.it.codec.guide.Invoice;
import dev.tsubu.it.codec.guide.InvoiceTable;
import dev.tsubu.it.codec.guide.Money;
import dev.tsubu.it.codec.guide.Payment;
import dev.tsubu.it.codec.guide.Sale;
import dev.tsubu.it.codec.guide.SaleTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code of docs/schemas.md. */
class SchemaGuideTest {
    @Test
    void saleIsStoredAsTheGuideSays() {
        try (Site site = Stores.MEMORY.open()) {
            Money price = new Money(Currency.getInstance("JPY"), BigDecimal.TEN);

            SaleTable.open(site.mapper())
                    .put(new Sale(LocalDate.of(2026, 1, 31), new Sale.UserId(7), price, new Payment.Card("1234")));

            // {1: "JPY 10", 2: [1, {1: "1234"}]}
            assertThat(site.read("sale:2026-01-31:7"))
                    .asHexString()
                    .isEqualTo("8201A64A50592031300292018101A431323334");
        }
    }

    @Test
    void invoiceIsStoredAsTheGuideSays() {
        try (Mapper mapper = Mapper.open("memory:")) {
            InvoiceTable invoices = InvoiceTable.open(mapper);
            Invoice invoice = InvoiceTable.builder()
                    .shop("kyoto")
                    .number(7)
                    .lines(List.of(new Invoice.Line("tea", 2)))
                    .build();
            invoices.put(invoice);

            InvoiceTable.Key key = new InvoiceTable.Key("kyoto", 7);
            invoices.update(
                    key,
                    old -> InvoiceTable.builder(old).state(Invoice.State.PAID).build());

            byte[] value = InvoiceTable.SCHEMA.encode(invoice);
            Invoice again = InvoiceTable.SCHEMA.decode(key, value);

            assertThat(again).isEqualTo(invoice).returns(Currency.getInstance("JPY"), Invoice::currency);
            assertThat(value).hasSize(18);
            assertThat(invoices.get(key)).map(Invoice::state).contains(Invoice.State.PAID);
        }
    }
}
