package com.darkcollective.relix.conformance.picture;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium. It and its driver come from the PATH, so Selenium has nothing to download. */
final class Browser implements AutoCloseable {
    private static final String IS_SEEN = """
            (element => {
              const a = element.getBoundingClientRect();
              const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
              for (let outer = element.parentElement; outer; outer = outer.parentElement) {
                if (getComputedStyle(outer).overflow !== 'visible') frames.push(outer.getBoundingClientRect());
              }
              return element.checkVisibility({visibilityProperty: true}) && element.scrollWidth <= Math.ceil(a.width) + 1
                && frames.every(b => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1);
            })(arguments[0])""";

    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.find("chromium", "chromium-browser", "google-chrome")
                        .toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // As root, Chromium does not start with one.
        }
        LoggingPreferences logging = new LoggingPreferences();
        logging.enable(LogType.BROWSER, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logging);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.find("chromedriver").toFile())
                        .build(),
                options);
    }

    /** Opens a page in a wide window, on a system with a light theme. */
    void open(Path page) {
        open(page, 1440, 900);
    }

    void open(Path page, int width, int height) {
        resize(width, height);
        setSystemTheme("light");
        driver.get(page.toUri().toString());
    }

    void reload() {
        driver.navigate().refresh();
    }

    void leaveAndComeBack() {
        driver.get("about:blank");
        driver.navigate().back();
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void setSystemTheme(String theme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void pressWithShift(Keys key) {
        new Actions(driver).keyDown(Keys.SHIFT).sendKeys(key).keyUp(Keys.SHIFT).perform();
    }

    void drag(String selector, int right, int down) {
        new Actions(driver).dragAndDropBy(find(selector), right, down).perform();
    }

    /** Turns the wheel with Ctrl held, at a point of the window. Upwards is negative. */
    void turnWheelWithControl(long x, long y, int distance) {
        driver.executeCdpCommand(
                "Input.dispatchMouseEvent",
                Map.of("type", "mouseWheel", "x", x, "y", y, "deltaX", 0, "deltaY", distance, "modifiers", 2));
        evaluate("new Promise(requestAnimationFrame)");
    }

    /** Whether all of an element can be seen without scrolling anything. */
    boolean sees(String selector) {
        return (Boolean) evaluate(IS_SEEN, find(selector));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** The text that an element shows. */
    String text(String selector) {
        return find(selector).getText();
    }

    /** The text of each element, with a space between those of its children. */
    List<String> texts(String selector) {
        String script = "[...document.querySelectorAll(arguments[0])]"
                + ".map(e => [...e.childNodes].map(child => child.textContent).filter(Boolean).join(' '))";
        return ((List<?>) evaluate(script, selector))
                .stream().map(String.class::cast).toList();
    }

    Object evaluate(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    /** What a click puts on a cleared clipboard. Granting one permission denies the others, so both are named. */
    String copyBy(String selector) {
        driver.executeCdpCommand(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        evaluate("navigator.clipboard.writeText('nothing was copied')");
        find(selector).click();
        return (String) evaluate("navigator.clipboard.readText()");
    }

    /** What the console has got since the last call, such as errors and breaches of the page's policy. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
