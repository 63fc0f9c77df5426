// Shows the one confusion matrix that the two menus in `root` name.
function wireBoard(root) {
  const [system, testSet] = root.querySelectorAll(".matrices select");
  root.addEventListener("change", () => {
    for (const matrix of root.querySelectorAll(".matrix")) {
      matrix.hidden = matrix.dataset.system !== system.value || matrix.dataset.set !== testSet.value;
    }
  });
}
