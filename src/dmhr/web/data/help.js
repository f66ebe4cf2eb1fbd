// The help, whose text is in help.html. Each example there becomes a link that runs it.

function helpText() {
  const text = document.getElementById("help").content.cloneNode(true);
  for (const example of text.querySelectorAll("a.example")) {
    const { opens = "concordance", ...values } = example.dataset;
    const query = opens === "wordlist" ? {} : { text: example.textContent };
    example.href = address(opens, { ...query, ...values, where: currentParts() });
  }
  return text;
}

views.help = () => ["How to search", helpText()];
