"""128x64 OLED panels: SSD1306, SSD1309 and SH1106, on I2C or SPI."""
