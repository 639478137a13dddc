"""The system's Firefox, through Selenium: Playwright needs a build of its own."""

from selenium import webdriver
from selenium.common import ElementNotInteractableException, NoSuchElementException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import require

PREFERENCES = {"ui.prefersReducedMotion": 1, "network.proxy.type": 0}


class Firefox:
    """One person's browser. Every step waits until the page is ready for it."""

    def __init__(self, url):
        options = webdriver.FirefoxOptions()
        options.binary_location = require("firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        for name, value in PREFERENCES.items():
            options.set_preference(name, value)
        self.url, self.thrown = url, []
        self.driver = webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver")))
        self.driver.script.add_javascript_error_handler(
            lambda error: self.thrown.append(error.text)
        )

    def until(self, condition, what):
        not_yet = [NoSuchElementException, ElementNotInteractableException]
        return WebDriverWait(self.driver, 30, 0.03, not_yet).until(lambda _: condition(), what)

    def goto(self, path):
        self.driver.get(self.url + path)

    def game_path(self):
        return f"games/{self.driver.current_url.rpartition('/')[2]}/"

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def expect_text(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"), text)

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True, selector)

    def press(self, label):
        path = f'//button[starts-with(normalize-space(), "{label}")]'
        self.until(lambda: self.driver.find_element(By.XPATH, path).click() or True, label)

    def has_turn(self):
        """Wait for the turn or for the end of the game, and say which came."""
        return self.find("#far.armed, #next:not([hidden])").get_attribute("id") == "far"

    def fire(self, square):
        self.find("#square").send_keys(square, Keys.ENTER)
        cell = f'#far [data-square="{square}"]'
        self.find(f'{cell}:is([aria-label*="hit"], [aria-label*="miss"])')
