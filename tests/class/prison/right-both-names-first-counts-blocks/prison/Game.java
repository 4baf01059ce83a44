package prison;

import java.io.*;
import java.util.*;

public class Game {
    public static void main(String[] args) throws IOException {
        BufferedReader kb = new BufferedReader(new InputStreamReader(System.in));
        System.out.println("Nombre del archivo de entrada:");
        String entrada = kb.readLine();
        System.out.println("Nombre del archivo de salida:");
        String salida = kb.readLine();
        Scanner s = new Scanner(new File(entrada));
        int n = s.nextInt();
        int[][] puertas = new int[n][4];
        for (int i = 0; i < n; i++) {
            s.nextInt();
            for (int j = 0; j < 4; j++) puertas[i][j] = s.nextInt();
        }
        Integer[] padre = new Integer[n];
        padre[0] = -1;
        ArrayList<Integer> cola = new ArrayList<>(List.of(0));
        for (int i = 0; i < cola.size(); i++)
            for (int v : puertas[cola.get(i)])
                if (v >= 0 && padre[v] == null) { padre[v] = cola.get(i); cola.add(v); }
        Stack<Integer> pila = new Stack<>();
        if (padre[n - 1] != null) for (int v = n - 1; v != -1; v = padre[v]) pila.push(v);
        int bloques = pila.size(); // largo = bloques visitados
        try (PrintStream out = new PrintStream(salida)) {
            while (!pila.isEmpty()) out.println(pila.pop());
            out.println();
            out.println(bloques);
        }
        System.out.println("Listo, el camino pasa por " + bloques + " bloques.");
    }
}
